const indices = page.problems.map((_, i) => i);
const ranOf = (solver, state) =>
  indices.filter(i => solver.verdicts[i] !== "" && passesFilters(state, page.problems[i]));
const missTime = 2 * page.timeout;
const shortest = 1e-4;
// timed has every solver that was run, also one that is never exact.
const timed = page.solvers.filter(solver => solver.penalized.some(time => time !== null));

// The measures of a run. Time is that of PAR-2, so that the plots agree with the ranking.
const measures = {
  time: {
    name: "time",
    text: timeText,
    axis: { isLog: true, covers: [missTime, missTime / 20] },
    of: (solver, i) => Math.max(solver.penalized[i], shortest),
  },
  quality: { name: page.quality, text: qualityText, axis: { covers: [0.99, 1] }, of: (solver, i) => solver.quality[i] },
  rank: {
    name: page.rank,
    text: value => String(Number(value.toFixed(2))),
    axis: { isWhole: true },
    of: (solver, i) => solver.rank[i],
  },
};
const kindMeasures = page.rank ? [measures.rank, measures.quality] : [measures.quality];

// Each of these draws a plot for a state of the address.
const plots = [];

// addPlot takes a function from a state to the content of a chart, and the solvers of its legend.
function addPlot(title, caption, contentOf, solvers = [], controls = "") {
  const chart = new Chart(title);
  const keys = element("ul", { className: "legend" });
  const heading = element("h3", {}, title);
  byId("plots").append(
    element("figure", {}, heading, chart.canvas, chart.readout, keys, controls, element("figcaption", {}, caption)),
  );
  plots.push(state => {
    chart.show(contentOf(state));
    const focused = keys.contains(document.activeElement) && document.activeElement.dataset.place;
    keys.replaceChildren(...(solvers.length > 0 ? legend(solvers, state) : []));
    keys.querySelector(`[data-place="${focused}"]`)?.focus();
  });
}

function drawPlots(state) {
  byId("plots-section").hidden = plots.length === 0 || !page.problems.some(problem => passesFilters(state, problem));
  for (const plot of plots) plot(state);
  showForward(state);
}

// sortedSeries puts some runs of a solver in a row, from the best.
function sortedSeries(solver, runs, measure) {
  const sign = measure === measures.time ? 1 : -1;
  runs.sort((i, j) => sign * (measure.of(solver, i) - measure.of(solver, j)));
  const point = (i, n) => ({
    x: n + 1,
    y: measure.of(solver, i),
    run: () => keyOf(solver, i),
    describe: () => `${nameOf(i)} · ${solver.name} · ${outcome(solver, i)}`,
  });
  return { solver, points: runs.map(point) };
}

function countAxis(label, state) {
  return { label, isWhole: true, covers: [0, page.problems.filter(problem => passesFilters(state, problem)).length] };
}

function plotCactus() {
  if (timed.length === 0) return;
  const { time } = measures;
  const solved = (solver, state) => ranOf(solver, state).filter(i => isTimed(solver, i));
  const content = state => ({
    x: countAxis("problems solved", state),
    y: { isLog: true, covers: [page.timeout, page.timeout / 10], label: "time" },
    ...arranged(
      timed.map(solver => sortedSeries(solver, solved(solver, state), time)),
      state,
      { text: time.text, limit: page.timeout },
    ),
  });
  const caption =
    "Each solver's exact answers, from the fastest. A line ends where the misses start, so further right is better." +
    (timed.length < page.solvers.length ? " Answers that were handed in have no time." : "");
  addPlot("Solved within a time", caption, content, timed);
}

function plotProfile(measure) {
  const seriesOf = state => page.solvers.map(solver => sortedSeries(solver, ranOf(solver, state), measure));
  addPlot(
    `Answers by ${measure.name}`,
    "Each solver's answers, from the best. One that is not valid counts as 0. Higher is better.",
    state => ({
      x: countAxis("problems", state),
      y: { ...measure.axis, label: measure.name },
      ...arranged(seriesOf(state), state, measure),
    }),
    page.solvers,
  );
}

// settings lists what varies among the problems. Each gives a problem's place along an axis.
function settings() {
  const boardOf = problem => problem.board?.join("×");
  const area = name => name.split("×").reduce((product, side) => product * side, 1);
  const hasBoards = page.problems.every(boardOf);
  const names = hasBoards
    ? [...new Set(page.problems.map(boardOf))].sort((a, b) => area(a) - area(b) || a.localeCompare(b))
    : [];
  const board = {
    axis: { label: "board", names },
    at: problem => names.indexOf(boardOf(problem)),
    text: place => names[place],
  };
  const numbers = Object.keys(page.problems[0]?.axes ?? {})
    .filter(label => label !== "cells" || !hasBoards)
    .map(label => ({ axis: { label }, at: problem => problem.axes?.[label] ?? 0, text: String }));
  return [board, ...numbers].filter(setting => new Set(page.problems.map(setting.at)).size > 1);
}

function plotMeans(setting, measure) {
  const isTime = measure === measures.time;
  const solvers = isTime ? timed : page.solvers;
  const label = isTime ? "PAR-2" : "mean " + measure.name;
  const seriesOf = (solver, state) => {
    const groups = new Map();
    for (const i of ranOf(solver, state)) {
      const x = setting.at(page.problems[i]);
      const [sum, count] = groups.get(x) ?? [0, 0];
      groups.set(x, [sum + measure.of(solver, i), count + 1]);
    }
    const point = ([x, [sum, count]]) => ({
      x,
      y: sum / count,
      describe: () =>
        `${setting.text(x)} · ${solver.name} · ${measure.text(sum / count)} over ${plural(count, "problem")}`,
    });
    return { solver, points: [...groups].map(point).sort((a, b) => a.x - b.x) };
  };
  const caption = isTime
    ? "As in the ranking, a miss counts as twice the timeout. Lower is better."
    : "Higher is better.";
  addPlot(
    `${label[0].toUpperCase()}${label.slice(1)} by ${setting.axis.label}`,
    caption,
    state => ({
      x: setting.axis,
      y: { ...measure.axis, label },
      ...arranged(
        solvers.map(solver => seriesOf(solver, state)),
        state,
        measure,
      ),
    }),
    solvers,
  );
}

function duel(state) {
  const [a, b] = [state.one, state.other].map(name => page.solvers.find(solver => solver.name === name));
  const byTime = timed.includes(a) && timed.includes(b);
  const measure = state.by === "time" && !byTime ? kindMeasures[0] : measures[state.by];
  // A dot stands for the runs of both.
  const point = (solver, i) => ({
    x: measure.of(a, i),
    y: measure.of(b, i),
    run: () => keyOf(solver, i),
    describe: () => `${nameOf(i)} · ${solver.name} · ${outcome(solver, i)}`,
  });
  const points = ranOf(a, state)
    .filter(i => b.verdicts[i] !== "")
    .flatMap(i => [point(a, i), point(b, i)])
    .sort((p, q) => p.x - q.x);
  const covers = points.flatMap(({ x, y }) => [x, y]).concat(measure.axis.covers ?? []);
  const axis = solver => ({ ...measure.axis, covers, label: `${measure.name} of ${solver.name}` });
  return { x: axis(a), y: axis(b), series: [{ look: lookOf(0), points, isDots: true }], isDiagonal: true };
}

// addDuel returns its defaults for the address.
function addDuel() {
  const choice = (label, id) => element("label", {}, label, element("select", { id }));
  const controls = element(
    "div",
    { className: "bar" },
    choice("Across", "one"),
    choice("Up", "other"),
    choice("By", "by"),
  );
  const defaults = { one: page.solvers[0].name, other: page.solvers[1].name };
  const offered = Object.keys(measures).filter(id => (id === "time" ? timed.length > 1 : measures[id].name));
  defaults.by = page.solvers.slice(0, 2).every(solver => indices.some(i => isTimed(solver, i)))
    ? "time"
    : page.rank
      ? "rank"
      : "quality";
  addPlot(
    "One against another",
    "A dot is a problem, and the diagonal a tie. By time, a miss lies at twice the timeout.",
    duel,
    [],
    controls,
  );
  for (const id of ["one", "other"])
    offer(
      id,
      page.solvers.map(solver => [solver.name, solver.name]),
    );
  offer(
    "by",
    offered.map(id => [id, measures[id].name]),
  );
  return defaults;
}

const hasMisses = page.isScored || page.solvers.some(solver => indices.some(i => isMiss(solver, i)));
plotCactus();
if (hasMisses) kindMeasures.forEach(plotProfile);
const duelDefaults = page.solvers.length > 1 ? addDuel() : {};
for (const setting of settings()) {
  for (const measure of [timed.length > 0 && measures.time, ...(hasMisses ? kindMeasures : [])].filter(Boolean))
    plotMeans(setting, measure);
}
