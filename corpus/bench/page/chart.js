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
  if (axis.isWhole) [low, high] = [Math.floor(low), Math.ceil(high)];
  const least = (high - low) / Math.max(length / tickRoom, 2);
  const power = 10 ** Math.floor(Math.log10(least));
  const ticksBy = round => {
    const step = axis.isLog || axis.isWhole || axis.names ? Math.max(round, 1) : round;
    const rounding = 1e-9;
    const first = Math.ceil(low / step - rounding);
    const count = Math.floor(high / step + rounding) - first + 1;
    return Array.from({ length: count }, (_, n) => (axis.isLog ? 10 ** ((first + n) * step) : (first + n) * step));
  };
  // One number alone is no scale, so the step shrinks until there are two.
  const steps = [10, 5, 2, 1, 0.5].map(factor => factor * power);
  const roomy = steps.findLastIndex(step => step >= least);
  const ticks =
    steps
      .slice(roomy)
      .map(ticksBy)
      .find(some => some.length > 1) ?? ticksBy(power);
  if (axis.isLog && ticks.length < 3) {
    const decades = [0, 1, 2, 3].map(n => 10 ** (Math.floor(low) + n));
    const between = decades.flatMap(decade => (length / tickRoom > 4 ? [2, 5] : [3]).map(factor => factor * decade));
    ticks.push(...between.filter(value => low <= warp(value) && warp(value) <= high));
  }
  const label = value =>
    axis.names?.[value] ?? (axis.isLog ? timeText(value).replace(".00", "") : String(Number(value.toPrecision(9))));
  return { ticks, label, at: value => (length * (warp(value) - low)) / (high - low) };
}

const place = point => `${point.across.toFixed(1)} ${point.down.toFixed(1)}`;
const lineThrough = points => points.map((point, n) => (n ? "L" : "M") + place(point)).join("");

// partTies draws lines that meet at a point a few pixels apart there, so that none hides another.
function partTies(series) {
  const apart = 4;
  const ties = new Map();
  for (const point of series.flatMap(one => (one.isDots || one.isFaint ? [] : one.points)))
    ties.set(place(point), [...(ties.get(place(point)) ?? []), point]);
  for (const tie of ties.values())
    for (const [n, point] of tie.entries()) point.down += Math.min(apart, 12 / tie.length) * (n - (tie.length - 1) / 2);
}

// Chart takes { x, y, series, bands, isDiagonal }. A series has a look, points and perhaps isDots or isFaint. A point
// has x, y, describe, and perhaps run, which gives the key of one. A band has a fill, and an outline of points.
class Chart {
  constructor(title) {
    this.canvas = svg("svg", {
      class: "chart",
      tabindex: 0,
      role: "img",
      "aria-label": `${title}. The arrow keys move among its points.`,
    });
    this.readout = element("div", { className: "readout", ariaLive: "polite" });
    // A choice stays while the mouse is on its way to it.
    this.canvas.onpointermove = event => this.isChoosing || this.select(this.nearest(event));
    this.canvas.onpointerdown = event => {
      this.isByMouse = event.pointerType === "mouse";
      this.select(this.nearest(event));
    };
    this.canvas.onclick = () => this.press();
    this.canvas.onkeydown = event => this.onKey(event);
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  show(content) {
    this.content = content;
    this.points = content.series.flatMap(series => (series.isFaint ? [] : series.points));
    this.draw();
  }

  draw() {
    const { x, y, series, bands = [], isDiagonal } = this.content;
    const all = [...series, ...bands].flatMap(one => one.points);
    const { width, height } = this.canvas.getBoundingClientRect();
    if (width === 0) return;
    const letter = 7.5;
    const top = 26;
    const bottom = height - 46;
    const inset = 6;
    const up = scaleOf(
      y,
      all.map(point => point.y),
      bottom - top - inset,
      36,
    );
    const left = 10 + letter * Math.max(...up.ticks.map(tick => up.label(tick).length), 1);
    const right = width - 24;
    const along = scaleOf(
      x,
      all.map(point => point.x),
      right - left - inset,
      64,
    );
    const across = value => left + inset + along.at(value);
    const down = value => bottom - inset - up.at(value);
    for (const point of all) {
      point.across = across(point.x);
      point.down = down(point.y);
    }
    partTies(series);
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
      ...bands.map(({ fill, points }) => svg("path", { class: "band", d: lineThrough(points) + "z", fill })),
      ...series.map(one => this.drawSeries(one)),
      this.cursor,
    );
    this.select(null);
  }

  drawSeries({ look, points, isDots, isFaint }) {
    // Past mostMarks the points of a line run together, and past mostTitled they are too many elements.
    const mostMarks = 60;
    const mostTitled = 400;
    const group = svg("g", { class: isFaint ? "faint" : "series", fill: look.colour, "fill-opacity": 0.8 });
    if (!isDots) {
      const d = lineThrough(points);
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

  // sharing lists the points that a reader cannot tell from the selected one, which comes first.
  sharing() {
    const { selected } = this;
    const markWidth = 5;
    const isUnder = point =>
      (point.x === selected.x && point.y === selected.y) ||
      Math.hypot(point.across - selected.across, point.down - selected.down) < markWidth;
    return [selected, ...this.points.filter(point => point !== selected && isUnder(point))];
  }

  nameOf(point) {
    const open = () => address.set({ view: point.run() });
    return point.run ? element("button", { className: "link", onclick: open }, point.describe()) : point.describe();
  }

  select(point) {
    if (point && point === this.selected) return;
    this.selected = point;
    this.isChoosing = false;
    if (!point)
      return this.readout.replaceChildren(
        element("span", { className: "muted" }, "Point at or tap a mark to name it."),
      );
    for (const [name, value] of Object.entries({ cx: point.across, cy: point.down, visibility: "visible" }))
      this.cursor.setAttribute(name, value);
    const others = this.sharing().length - 1;
    const more = element("button", { className: "link", onclick: () => this.offerChoice() }, `and ${others} more here`);
    this.readout.replaceChildren(element("span", {}, this.nameOf(point), others > 0 && " ", others > 0 && more));
  }

  offerChoice() {
    const shared = this.sharing();
    this.isChoosing = true;
    const list = element("ul", { className: "choice" }, ...shared.map(one => element("li", {}, this.nameOf(one))));
    this.readout.replaceChildren(element("div", {}, `${shared.length} share this mark:`, list));
  }

  press() {
    if (!this.selected) return;
    if (this.sharing().length > 1) this.offerChoice();
    else if (this.isByMouse) this.open();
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
