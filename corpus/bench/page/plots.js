const indices = page.problems.map((_, i) => i);
const ranOf = solver => indices.filter(i => solver.verdicts[i] !== "");
const solverLook = solver => lookOf(page.solvers.indexOf(solver));
const missTime = 2 * page.timeout;
const shortest = 1e-4;
const timed = page.solvers.filter(solver => indices.some(i => isTimed(solver, i)));

// The measures of a run. Time is that of PAR-2, so that the plots agree with the ranking.
const measures = {
  time: {
    name: "time",
    text: timeText,
    axis: { isLog: true, covers: [missTime, missTime / 20] },
    of: (solver, i) => (solver.verdicts[i] === "exact" ? Math.max(solver.seconds[i], shortest) : missTime),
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

function legend(solvers) {
  const sample = ({ colour, mark, dash }) =>
    svg(
      "svg",
      { width: 28, height: 12, fill: colour },
      svg("path", { d: "M0 6h28", stroke: colour, "stroke-width": 2, "stroke-dasharray": dash }),
      svg("path", { d: "M14 6" + mark }),
    );
  return element(
    "ul",
    { className: "legend" },
    ...solvers.map(solver => element("li", {}, sample(solverLook(solver)), solver.name)),
  );
}

function addPlot(title, caption, content, extra) {
  const chart = new Chart(title);
  byId("plots").append(
    element(
      "figure",
      {},
      element("h3", {}, title),
      chart.canvas,
      chart.readout,
      extra,
      element("figcaption", {}, caption),
    ),
  );
  chart.show(content);
  return chart;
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
  return { look: solverLook(solver), points: runs.map(point) };
}

const countAxis = label => ({ label, isWhole: true, covers: [0, indices.length] });

function plotCactus() {
  if (timed.length === 0) return;
  const series = timed.map(solver =>
    sortedSeries(
      solver,
      indices.filter(i => isTimed(solver, i)),
      measures.time,
    ),
  );
  const others =
    timed.length < page.solvers.length ? ` Solvers with no timed exact answer are in the plot of ${page.quality}.` : "";
  addPlot(
    "Solved within a time",
    "Each solver's exact answers, from the fastest. Lower and further right is better." + others,
    { x: countAxis("problems solved"), y: { ...measures.time.axis, label: "time" }, series },
    legend(timed),
  );
}

function plotProfile(measure) {
  const series = page.solvers.map(solver => sortedSeries(solver, ranOf(solver), measure));
  addPlot(
    `Answers by ${measure.name}`,
    "Each solver's answers, from the best. One that is not valid counts as 0. Higher is better.",
    { x: countAxis("problems"), y: { ...measure.axis, label: measure.name }, series },
    legend(page.solvers),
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
  const series = solvers.map(solver => {
    const groups = new Map();
    for (const i of ranOf(solver)) {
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
    return { look: solverLook(solver), points: [...groups].map(point).sort((a, b) => a.x - b.x) };
  });
  const caption = isTime
    ? "As in the ranking, a miss counts as twice the timeout. Lower is better."
    : "Higher is better.";
  addPlot(
    `${label[0].toUpperCase()}${label.slice(1)} by ${setting.axis.label}`,
    caption,
    { x: setting.axis, y: { ...measure.axis, label }, series },
    legend(solvers),
  );
}

function duel(state) {
  const [a, b] = [state.one, state.other].map(name => page.solvers.find(solver => solver.name === name));
  const byTime = timed.includes(a) && timed.includes(b);
  const measure = state.by === "time" && !byTime ? kindMeasures[0] : measures[state.by];
  const point = i => ({
    x: measure.of(a, i),
    y: measure.of(b, i),
    run: () => keyOf(isMiss(a, i) ? a : b, i),
    describe: () => `${nameOf(i)} · ${a.name} ${outcome(a, i)} · ${b.name} ${outcome(b, i)}`,
  });
  const points = ranOf(a)
    .filter(i => b.verdicts[i] !== "")
    .map(point)
    .sort((p, q) => p.x - q.x);
  const covers = points.flatMap(({ x, y }) => [x, y]).concat(measure.axis.covers ?? []);
  const axis = solver => ({ ...measure.axis, covers, label: `${measure.name} of ${solver.name}` });
  return { x: axis(a), y: axis(b), series: [{ look: lookOf(0), points, isDots: true }], isDiagonal: true };
}

// addDuel returns its chart, and its defaults for the address.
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
  defaults.by = page.solvers.slice(0, 2).every(solver => timed.includes(solver))
    ? "time"
    : page.rank
      ? "rank"
      : "quality";
  const chart = addPlot(
    "One against another",
    "A dot is a problem, and the diagonal a tie. By time, a miss lies at twice the timeout.",
    duel(defaults),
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
  return { chart, defaults };
}

const hasMisses = page.solvers.some(solver => indices.some(i => isMiss(solver, i)));
plotCactus();
if (hasMisses) kindMeasures.forEach(plotProfile);
const pair = page.solvers.length > 1 ? addDuel() : null;
for (const setting of settings()) {
  for (const measure of [timed.length > 0 && measures.time, ...(hasMisses ? kindMeasures : [])].filter(Boolean))
    plotMeans(setting, measure);
}
byId("plots-section").hidden = byId("plots").children.length === 0;
