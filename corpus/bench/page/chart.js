// A chart is drawn at the width that it has, so its letters keep their size.

// The first six are Okabe and Ito's, which the colour-blind can tell apart.
const colours = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#000000",
  "#6a3d9a",
  "#8c564b",
  "#7f9a00",
];
const marks = [
  "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  "m-3-3h6v6h-6z",
  "m0-4l4 7h-8z",
  "m0-4l4 4-4 4-4-4z",
  "m0 4l4-7h-8z",
];
const dashes = ["", "7 3", "2 3"];

function lookOf(n) {
  const goldenAngle = 137.5;
  const colour = colours[n] ?? `hsl(${(n * goldenAngle) % 360} 70% ${30 + (n % 3) * 10}%)`;
  return { colour, mark: marks[n % marks.length], dash: dashes[Math.floor(n / marks.length) % dashes.length] };
}

// An axis has a label, and may have: covers, values that it must reach; isLog; isWhole; names, of the places 0, 1, ...
function scaleOf(axis, values, length, tickRoom) {
  const warp = axis.isLog ? Math.log10 : value => value;
  let low = Infinity;
  let high = -Infinity;
  for (const value of values.concat(axis.covers ?? [])) {
    low = Math.min(low, warp(value));
    high = Math.max(high, warp(value));
  }
  if (!(low < high)) [low, high] = Number.isFinite(low) ? [low - 1, low + 1] : [0, 1];
  const least = (high - low) / Math.max(length / tickRoom, 2);
  const power = 10 ** Math.floor(Math.log10(least));
  let step = [1, 2, 5, 10].map(factor => factor * power).find(round => round >= least);
  if (axis.isLog || axis.isWhole || axis.names) step = Math.max(step, 1);
  const ticks = [];
  const rounding = 1e-9;
  for (let n = Math.ceil(low / step - rounding); n <= high / step + rounding; n++)
    ticks.push(axis.isLog ? 10 ** (n * step) : n * step);
  if (axis.isLog && ticks.length < 3) {
    const decades = [0, 1, 2, 3].map(n => 10 ** (Math.floor(low) + n));
    const between = decades.flatMap(decade => (length / tickRoom > 4 ? [2, 5] : [3]).map(factor => factor * decade));
    ticks.push(...between.filter(value => low <= warp(value) && warp(value) <= high));
  }
  const label = value =>
    axis.names?.[value] ?? (axis.isLog ? timeText(value).replace(".00", "") : String(Number(value.toPrecision(9))));
  return { ticks, label, at: value => (length * (warp(value) - low)) / (high - low) };
}

// Chart takes { x, y, series, isDiagonal }. A series has a look, points and perhaps isDots. A point has x, y,
// describe, and perhaps run, which gives the key of one.
class Chart {
  constructor(title) {
    this.canvas = svg("svg", {
      class: "chart",
      tabindex: 0,
      role: "img",
      "aria-label": `${title}. The arrow keys move among its points.`,
    });
    this.readout = element("p", { className: "readout", ariaLive: "polite" });
    this.canvas.onpointermove = this.canvas.onpointerdown = event => this.select(this.nearest(event));
    this.canvas.addEventListener("click", event => event.pointerType === "mouse" && this.open());
    this.canvas.onkeydown = event => this.onKey(event);
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  show(content) {
    this.content = content;
    this.points = content.series.flatMap(series => series.points);
    this.draw();
  }

  draw() {
    const { x, y, series, isDiagonal } = this.content;
    const { width, height } = this.canvas.getBoundingClientRect();
    if (width === 0) return;
    const letter = 7.5;
    const top = 26;
    const bottom = height - 46;
    const inset = 6;
    const up = scaleOf(
      y,
      this.points.map(point => point.y),
      bottom - top - inset,
      36,
    );
    const left = 10 + letter * Math.max(...up.ticks.map(tick => up.label(tick).length), 1);
    const right = width - 24;
    const along = scaleOf(
      x,
      this.points.map(point => point.x),
      right - left - inset,
      64,
    );
    const across = value => left + inset + along.at(value);
    const down = value => bottom - inset - up.at(value);
    for (const point of this.points) {
      point.across = across(point.x);
      point.down = down(point.y);
    }
    const line = (d, stroke) => svg("path", { d, stroke, fill: "none" });
    const grid = "#e4e0d6";
    const text = (atX, atY, anchor, words) => svg("text", { x: atX, y: atY, "text-anchor": anchor }, words);
    this.cursor = svg("circle", { r: 8, fill: "none", stroke: "#1f2a3a", "stroke-width": 2, visibility: "hidden" });
    this.canvas.replaceChildren(
      ...along.ticks.flatMap(tick => [
        line(`M${across(tick)} ${top}V${bottom}`, grid),
        text(across(tick), bottom + 18, "middle", along.label(tick)),
      ]),
      ...up.ticks.flatMap(tick => [
        line(`M${left} ${down(tick)}H${right}`, grid),
        text(left - 5, down(tick) + 4, "end", up.label(tick)),
      ]),
      line(`M${left} ${top}V${bottom}H${right}`, "#1f2a3a"),
      line(isDiagonal ? `M${left + inset} ${bottom - inset}L${right} ${top}` : "", "#8a919c"),
      text(0, 13, "start", y.label),
      text((left + right) / 2, bottom + 39, "middle", x.label),
      ...series.map(one => this.drawSeries(one)),
      this.cursor,
    );
    this.select(null);
  }

  drawSeries({ look, points, isDots }) {
    // Past mostMarks the points of a line run together, and past mostTitled they are too many elements.
    const mostMarks = 60;
    const mostTitled = 400;
    const place = point => `${point.across.toFixed(1)} ${point.down.toFixed(1)}`;
    const group = svg("g", { fill: look.colour, "fill-opacity": 0.8 });
    if (!isDots) {
      const d = points.map((point, n) => (n ? "L" : "M") + place(point)).join("");
      group.append(
        svg("path", { d, fill: "none", stroke: look.colour, "stroke-width": 2, "stroke-dasharray": look.dash }),
      );
    }
    if (points.length <= (isDots ? mostTitled : mostMarks)) {
      group.append(
        ...points.map(point => svg("path", { d: `M${place(point)}${look.mark}` }, svg("title", {}, point.describe()))),
      );
    } else if (isDots) {
      group.append(svg("path", { d: points.map(point => `M${place(point)}${look.mark}`).join("") }));
    }
    return group;
  }

  nearest(event) {
    const { left, top } = this.canvas.getBoundingClientRect();
    let best = this.selected;
    let least = 40; // a finger's reach
    for (const point of this.points) {
      const distance = Math.hypot(point.across + left - event.clientX, point.down + top - event.clientY);
      if (distance < least) {
        best = point;
        least = distance;
      }
    }
    return best;
  }

  select(point) {
    if (point && point === this.selected) return;
    this.selected = point;
    if (!point)
      return this.readout.replaceChildren(
        element("span", { className: "muted" }, "Point at or tap a mark to name it."),
      );
    for (const [name, value] of Object.entries({ cx: point.across, cy: point.down, visibility: "visible" }))
      this.cursor.setAttribute(name, value);
    this.readout.replaceChildren(
      point.run
        ? element("button", { className: "link", onclick: () => this.open() }, point.describe())
        : point.describe(),
    );
  }

  open() {
    if (this.selected?.run) address.set({ view: this.selected.run() });
  }

  onKey(event) {
    const step = sideStep(event);
    if (step) this.select(neighbour(this.points, this.selected, step));
    else if (event.key === "Enter") this.open();
    else return;
    event.preventDefault();
  }
}
