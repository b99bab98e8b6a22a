/* global page, address, byId, element, svg, lookOf */
/* exported isCrowd, legend, arranged, showForward */

// How a plot shows several solvers. A few are a line each. A crowd is a spread, with lines for those brought forward.

const isCrowd = page.solvers.length > 6;
const crowdLook = { colour: "#565e6a", mark: "m-1.5-1.5h3v3h-3z", dash: "5 3" };
const bandFills = { all: "#e6e2d8", half: "#cbc6b9" };

// The address has the places in the ranking of those that a legend has brought forward.
const chosenPlaces = state => state.forward.split(" ").filter(Boolean).map(Number);

// forwardOf has the solvers that the filters name too.
function forwardOf(state) {
  const named = page.solvers.filter(solver => (state.solver ? solver.name === state.solver : state.found?.has(solver)));
  return [...new Set([...named, ...chosenPlaces(state).flatMap(place => page.solvers[place] ?? [])])];
}

// In a crowd, the clearest colours go to those that are brought forward.
const solverLook = (solver, state) => lookOf((isCrowd ? forwardOf(state) : page.solvers).indexOf(solver));

function toggle(solver) {
  const { state } = address;
  const place = page.solvers.indexOf(solver);
  const others = chosenPlaces(state).filter(other => other !== place);
  const isForward = forwardOf(state).includes(solver);
  address.set({
    forward: (isForward ? others : [...others, place]).join(" "),
    solver: state.solver === solver.name ? "" : state.solver,
  });
}

const lineSample = ({ colour, mark, dash }) =>
  svg(
    "svg",
    { width: 28, height: 12, fill: colour },
    svg("path", { d: "M0 6h28", stroke: colour, "stroke-width": 2, "stroke-dasharray": dash }),
    svg("path", { d: "M14 6" + mark }),
  );

const bandSample = fill => svg("svg", { width: 28, height: 12, fill }, svg("path", { d: "M0 0h28v12H0z" }));

function solverButton(solver, sample) {
  const button = element("button", { onclick: () => toggle(solver) }, sample, solver.name);
  button.dataset.place = page.solvers.indexOf(solver);
  return element("li", {}, button);
}

// legend returns the items of a plot's legend.
function legend(solvers, state) {
  const named = solvers.filter(solver => !isCrowd || forwardOf(state).includes(solver));
  const lines = named.map(solver => solverButton(solver, lineSample(solverLook(solver, state))));
  if (!isCrowd) return solvers.length > 1 ? lines : [];
  const keys = [
    [bandSample(bandFills.all), `all ${solvers.length}`],
    [bandSample(bandFills.half), "the middle half"],
    [lineSample(crowdLook), "the median"],
  ];
  return [...keys.map(key => element("li", {}, ...key)), ...lines];
}

// spreadOf sums up series at each x. With a limit, a series that has no point there has missed it. A band then reaches
// up to the limit while some in it have not missed, and the median ends where half have.
function spreadOf(series, { limit, text }) {
  const columns = new Map();
  for (const { x, y } of series.flatMap(one => one.points)) {
    if (!columns.has(x)) columns.set(x, []);
    columns.get(x).push(y);
  }
  for (const values of columns.values()) {
    values.sort((a, b) => a - b);
    while (limit !== undefined && values.length < series.length) values.push(Infinity);
  }
  const quantile = (values, share) => {
    const at = share * (values.length - 1);
    return (values[Math.floor(at)] + values[Math.ceil(at)]) / 2;
  };
  const line = share =>
    [...columns].sort(([a], [b]) => a - b).map(([x, values]) => ({ x, y: quantile(values, share) }));
  const reached = points => points.filter(point => point.y < Infinity);
  const band = (fill, low, high) => {
    const lower = reached(line(low));
    const upper = line(high).map(({ x, y }) => ({ x, y: y < Infinity ? y : limit }));
    return { fill, points: [...lower, ...upper.slice(0, lower.length).reverse()] };
  };
  const [least, most] = [line(0), line(1)];
  const mostText = n => (most[n].y < Infinity ? text(most[n].y) : "a miss");
  const median = reached(line(0.5)).map((point, n) => ({
    ...point,
    describe: () => `median ${text(point.y)}, from ${text(least[n].y)} to ${mostText(n)}`,
  }));
  return {
    bands: [band(bandFills.all, 0, 1), band(bandFills.half, 0.25, 0.75)].filter(({ points }) => points.length > 0),
    median: { look: crowdLook, points: median },
  };
}

// arranged takes a { solver, points } for each solver, and gives a chart's series and bands.
function arranged(series, state, measure) {
  const forward = forwardOf(state);
  const drawn = one => ({ ...one, look: solverLook(one.solver, state) });
  const ahead = series.filter(one => forward.includes(one.solver)).map(drawn);
  if (isCrowd) {
    const { bands, median } = spreadOf(series, measure);
    return { bands, series: [median, ...ahead] };
  }
  const behind = series.filter(one => !forward.includes(one.solver));
  return { series: [...behind.map(one => ({ ...drawn(one), isFaint: forward.length > 0 })), ...ahead] };
}

// showForward marks the buttons of those that are brought forward.
function showForward(state) {
  const forward = forwardOf(state);
  for (const button of document.querySelectorAll("[data-place]"))
    button.ariaPressed = String(forward.includes(page.solvers[button.dataset.place]));
}

byId("crowd").hidden = !isCrowd;
if (isCrowd) byId("crowd-list").append(...page.solvers.map(solver => solverButton(solver)));
