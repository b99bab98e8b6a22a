// paint draws a panel, whose y runs upwards, into a box that may be another panel's.
function paint(canvas, { shapes, marks }, [x, y, width, height], weight = 1) {
  const side = Math.max(width, height);
  const margin = side / 30;
  canvas.setAttribute("viewBox", [x - margin, -y - height - margin, width + 2 * margin, height + 2 * margin].join(" "));
  const path = ({ path, fill, stroke, width }) =>
    svg("path", { d: path, fill, stroke, "stroke-width": width * weight });
  // Browsers round a very small font, so a mark is written large and scaled down.
  const mark = m =>
    svg(
      "text",
      {
        "font-size": 100,
        transform: `translate(${m.at[0]} ${-m.at[1]}) scale(${Math.min(m.size, side / 18) / 100})`,
      },
      m.text,
    );
  canvas.replaceChildren(svg("g", { transform: "scale(1 -1)" }, ...shapes.map(path)), ...marks.map(mark));
  return canvas;
}

function showSquares(id, squares) {
  const square = p => paint(svg("svg", { role: "img", "aria-label": p.label }), p, p.box, 0.7);
  byId(id).replaceChildren(...squares.map(p => element("figure", {}, square(p), element("figcaption", {}, p.label))));
}
