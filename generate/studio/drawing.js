
function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// paint draws a panel, whose y runs upwards, into a box that may be another panel's.
function paint(svg, { shapes, marks }, [x, y, width, height], weight = 1) {
  const side = Math.max(width, height), margin = side / 30;
  svg.setAttribute("viewBox", [x - margin, -y - height - margin, width + 2 * margin, height + 2 * margin].join(" "));
  const path = s => svgElement("path", { d: s.path, fill: s.fill, stroke: s.stroke, "stroke-width": s.width * weight });
  // Browsers round a very small font, so a mark is written large and scaled down.
  const mark = m => svgElement("text", {
    "font-size": 100, transform: `translate(${m.at[0]} ${-m.at[1]}) scale(${Math.min(m.size, side / 18) / 100})`,
  }, m.text);
  svg.replaceChildren(svgElement("g", { transform: "scale(1 -1)" }, ...shapes.map(path)), ...marks.map(mark));
  return svg;
}

function showSquares(id, squares) {
  const square = p => paint(svgElement("svg", { role: "img", "aria-label": p.label }), p, p.box, 0.7);
  byId(id).replaceChildren(...squares.map(p => element("figure", {}, square(p), element("figcaption", {}, p.label))));
}
