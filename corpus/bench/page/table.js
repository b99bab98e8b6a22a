const filters = ["find", "level", "style", "solver", "result", "sort", "reverse"];
const address = new Address(
  { ...Object.fromEntries([...filters, "view", "forward"].map(key => [key, ""])), ...duelDefaults },
  draw,
);
const rows = new Batches(byId("rows"), byId("more"), 100, row);
const misses = new Batches(byId("misses"), byId("more-misses"), 24, missCard);
// shown has the problems of the table, wanted those of its runs that pass the filters, and missed the misses among them.
let shown = [];
let wanted = [];
let missed = [];

const isResult = (result, solver, i) =>
  result === "missed" ? isMiss(solver, i) : [solver.verdicts[i], solver.changes[i]?.change].includes(result);

function passes(result, solvers, i) {
  if (result === "missed by all") return solvers.every(solver => isMiss(solver, i));
  if (result === "solved by all") return solvers.every(solver => solver.verdicts[i] === "exact");
  return result === "" || solvers.some(solver => isResult(result, solver, i));
}

// orderOf returns what to sort a problem by: a list of numbers, the least first.
function orderOf(sort, solvers) {
  const column = page.solvers.find(solver => "by " + solver.name === sort);
  if (column)
    return i => [
      column.verdicts[i] === "",
      isMiss(column, i),
      isMiss(column, i) && -column.rank[i],
      -column.quality[i],
      column.seconds[i],
    ];
  return (
    {
      slowest: i => [-Math.max(-1, ...solvers.filter(solver => isTimed(solver, i)).map(solver => solver.seconds[i]))],
      fewest: i => [
        solvers.filter(solver => solver.verdicts[i] === "exact").length,
        solvers.reduce((sum, solver) => sum + solver.quality[i], 0),
      ],
      level: i => [-levels.indexOf(page.problems[i].level)],
    }[sort] ?? (i => [i])
  );
}

function cell(solver, i) {
  const change = solver.changes[i]?.change;
  const open = element(
    "button",
    { onclick: () => address.set({ view: keyOf(solver, i) }) },
    outcome(solver, i),
    change && element("b", {}, ` (${change})`),
  );
  return element("td", { className: solver.verdicts[i] }, open);
}

function row(i) {
  const { name, title, level, style } = page.problems[i];
  const about = [title, level, style].filter(Boolean).join(" · ");
  const header = element("th", { scope: "row" }, name, about && element("span", { className: "muted" }, about));
  return element("tr", {}, header, ...columns.map(solver => cell(solver, i)));
}

function columnHeader(label, sort) {
  const { state } = address;
  const isSorted = state.sort === sort;
  const resort = () => {
    address.set({ sort, reverse: isSorted && !state.reverse ? "1" : "" });
    byId("columns").querySelector("[aria-sort] button").focus();
  };
  const ariaSort = isSorted ? (state.reverse ? "descending" : "ascending") : null;
  return element("th", { scope: "col", ariaSort }, element("button", { onclick: resort, title: label }, label));
}

// withFound takes a text in Find that no problem has as the name of some solvers, which it then has as found.
function withFound(state) {
  const found = new Set(page.solvers.filter(({ name }) => matches(state.find, { name })));
  const isOfProblems = found.size === 0 || page.problems.some(problem => matches(state.find, problem));
  return isOfProblems ? state : { ...state, find: "", found };
}

// columns has the solvers of the table.
let columns = [];

function drawTable(state) {
  const isChosen = solver => (state.solver ? solver.name === state.solver : (state.found?.has(solver) ?? true));
  const solvers = page.solvers.filter(isChosen);
  columns = solvers;
  const order = orderOf(state.sort, solvers);
  const isShown = i => passesFilters(state, page.problems[i]) && passes(state.result, solvers, i);
  const compare = (a, b) => a.map((value, n) => value - b[n]).find(Boolean) ?? 0;
  const ranked = indices.filter(isShown).map(i => ({ i, rank: order(i) }));
  ranked.sort((a, b) => compare(a.rank, b.rank));
  shown = ranked.map(({ i }) => i);
  if (state.reverse) shown.reverse();
  showCount(shown.length, indices.length, "problem");
  byId("columns").replaceChildren(
    columnHeader("problem", ""),
    ...solvers.map(solver => columnHeader(solver.name, "by " + solver.name)),
  );
  rows.show(shown);
  const isWanted = (solver, i) => state.result.endsWith("all") || passes(state.result, [solver], i);
  wanted = shown.flatMap(i => solvers.filter(solver => isWanted(solver, i)).map(solver => [solver, i]));
  missed = wanted.filter(run => isMiss(...run));
  byId("missed").textContent =
    `${plural(missed.length, "run")} in the table above ${missed.length === 1 ? "has" : "have"} no exact answer.`;
  misses.show(missed);
}

// moveView goes along the misses if one of their cards was opened, and along the filter's runs if a result is
// chosen. Otherwise it stays with the solver.
function moveView(step) {
  const { view, result } = address.state;
  const [solver] = runOf(view);
  const ownRuns = () => (columns.includes(solver) ? shown.map(i => [solver, i]) : wanted);
  const runs = history.state?.isAmongMisses ? missed : result ? wanted : ownRuns();
  const keys = runs.map(run => keyOf(...run));
  if (keys.length > 0) address.set({ view: neighbour(keys, view, step) });
}

function onKey(event) {
  const [right, down] =
    { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  const from = event.target.closest("#rows td");
  if (isTyping(event) || right === undefined) return;
  if (byId("view").open) {
    const scrollsText = event.target.matches("pre");
    if (right !== 0 && !scrollsText) moveView(right);
    return;
  }
  if (!from) return;
  const line = from.parentElement.sectionRowIndex + down;
  rows.reach(line + 1);
  byId("rows").rows[line]?.cells[from.cellIndex + right]?.querySelector("button")?.focus();
  event.preventDefault();
}

function draw(state, changed) {
  if (changed(...filters)) drawTable(withFound(state));
  if (changed("find", "level", "style", "solver", "forward", "one", "other", "by")) drawPlots(withFound(state));
  if (changed("view") && state.view) drawRun(state.view);
}

const results = new Set(
  page.solvers.flatMap(solver => [
    ...new Set(solver.verdicts),
    ...Object.values(solver.changes).map(({ change }) => change),
  ]),
);
const several = page.solvers.length > 1;
offerValues("level", page.problems, "level");
offerValues("style", page.problems, "style");
offer("solver", [["", "all"], ...page.solvers.map(solver => [solver.name, solver.name])]);
const joint = several ? ["missed by all", "solved by all"] : [];
const offeredResults = ["missed", ...joint, ...[...results].filter(Boolean).sort()];
offer("result", [["", "any"], ...offeredResults.map(result => [result, result])]);
offer(
  "sort",
  [
    ["", "order"],
    timed.length > 0 && ["slowest", "slowest solved"],
    ["fewest", several ? "fewest solvers" : "worst"],
    page.problems.some(problem => problem.level) && ["level", "level"],
    ...page.solvers.map(solver => ["by " + solver.name, "best of " + solver.name]),
  ].filter(Boolean),
);
byId("misses-section").hidden = !hasMisses;
byId("previous").onclick = () => moveView(-1);
byId("next").onclick = () => moveView(1);
document.addEventListener("keydown", onKey);
address.start();
rows.growOnScroll(byId("matrix"));
misses.growOnScroll();
