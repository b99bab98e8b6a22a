// A run is a solver, and the index of a problem.

const root = page.isFeedback ? "../" : "";
const keyOf = (solver, i) => `${solver.name}/${page.problems[i].name}`;
const isMiss = (solver, i) => solver.verdicts[i] !== "" && solver.verdicts[i] !== "exact";
const isTimed = (solver, i) => solver.verdicts[i] === "exact" && solver.seconds[i] !== null;
const nameOf = i => [page.problems[i].name, page.problems[i].title].filter(Boolean).join(" ");
const timeText = seconds =>
  seconds < 0.9995 ? `${Number((1000 * seconds).toPrecision(3))} ms` : `${seconds.toFixed(2)} s`;
const qualityText = quality => (Math.floor(quality * 1e4 + 1e-9) / 1e4).toFixed(4);

// runOf is the inverse of keyOf. A problem is named by a file, so it has no slash.
function runOf(key) {
  const cut = key.lastIndexOf("/");
  const solver = page.solvers.find(other => other.name === key.slice(0, cut));
  const i = page.problems.findIndex(problem => problem.name === key.slice(cut + 1));
  return solver && i >= 0 ? [solver, i] : [];
}

function outcome(solver, i) {
  switch (solver.verdicts[i]) {
    case "":
      return "not run";
    case "exact":
      if (page.isScored) return "✓ " + qualityText(solver.quality[i]);
      return "✓ " + (isTimed(solver, i) ? timeText(solver.seconds[i]) : "exact");
    case "partial":
      return (page.rank ? `${solver.rank[i]} ${page.rank}, ` : "") + qualityText(solver.quality[i]);
    default:
      return solver.verdicts[i];
  }
}

const loading = {};

// detailOf gives undefined if the script that has it has gone.
async function detailOf(owner, i) {
  const key = owner + Math.floor(i / page.blockSize);
  if (!page.details[key]) {
    loading[key] ??= new Promise(done => {
      document.head.append(element("script", { src: `${root}details/${key}.js`, onload: done, onerror: done }));
    });
    await loading[key];
  }
  return page.details[key]?.[i % page.blockSize];
}

async function pictureOf(detail, i) {
  const picture = detail?.picture ?? (await detailOf(page.problemsOwner, i))?.picture;
  return picture ? panels(picture) : element("p", { className: "muted" }, "There is no picture of this problem.");
}

const verdictText = (solver, i, detail) =>
  [solver.verdicts[i] || "not run", detail?.summary, detail?.reason].filter(Boolean).join(": ");

function missCard([solver, i]) {
  const open = element("button", {
    className: "open",
    ariaLabel: `${solver.name} on ${nameOf(i)}`,
    onclick: () => {
      address.set({ view: keyOf(solver, i) });
      remember({ isAmongMisses: true });
    },
  });
  const verdict = element("p", {});
  detailOf(solver.owner, i).then(async detail => {
    verdict.append(verdictText(solver, i, detail));
    open.append(await pictureOf(detail, i));
  });
  const name = element("p", {}, element("b", {}, nameOf(i)), !page.isFeedback && " · " + solver.name);
  return element("li", { className: "card" }, open, element("div", { className: "about" }, name, verdict));
}

function factsOf(solver, i, detail) {
  const { level, style } = page.problems[i];
  const change = solver.changes[i];
  const repeat = run => (run.verdict === "exact" ? timeText(run.wall_seconds) : run.verdict);
  return [
    [level, style].filter(Boolean).join(", "),
    solver.seconds[i] !== null && `${timeText(solver.seconds[i])} by the clock`,
    detail.cpu !== undefined && `${timeText(detail.cpu)} of CPU`,
    detail.peak !== undefined && `${Math.round(detail.peak / 2 ** 20)} MiB at the peak`,
    detail.handedIn && `handed in as ${detail.handedIn}`,
    detail.repeats && `repeats: ${detail.repeats.map(repeat).join(", ")}`,
    change && `${change.change}: in the baseline it was ${change.before}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function textSection(id, heading, text, file) {
  const link = file && !page.isFeedback && element("a", { href: file, className: "small" }, "its file");
  return element(
    "section",
    {},
    element("h3", {}, heading + " ", link),
    text ? element("pre", { id }, text) : element("p", { id, className: "muted" }, "None."),
  );
}

function commandSection(solver, i) {
  const { word, name } = page.problems[i];
  const command = element(
    "pre",
    { id: "command", className: "wrapped" },
    page.isFeedback ? solver.command : `${solver.command} ${word ?? name}`,
  );
  const button = element("button", { onclick: () => copy(command, button) }, "Copy");
  return element(
    "section",
    {},
    element("h3", {}, page.isFeedback ? "To judge an answer yourself" : "To repeat the run"),
    command,
    button,
  );
}

async function drawRun(key) {
  const [solver, i] = runOf(key);
  if (!solver) return address.leaveView();
  byId("view-name").textContent = page.isFeedback ? nameOf(i) : `${solver.name} on ${nameOf(i)}`;
  if (!byId("view").open) {
    byId("view-body").replaceChildren();
    byId("view").showModal();
  }
  const found = await detailOf(solver.owner, i);
  const detail = found ?? {};
  const picture = await pictureOf(found, i);
  if (address.state.view !== key) return;
  byId("view-body").replaceChildren(
    element(
      "div",
      {},
      element("p", { id: "verdict" }, element("b", {}, verdictText(solver, i, detail))),
      element("p", { className: "muted small" }, factsOf(solver, i, detail)),
      !found &&
        element(
          "p",
          { className: "warning" },
          `A benchmark of this size keeps its details in ${root}details/, which is not beside this page.`,
        ),
      picture,
      detail.undrawn &&
        element(
          "p",
          { className: "muted small" },
          "This report is too large to draw every answer. Repeat the run with --out DIR to see this one.",
        ),
      textSection("answer", "Answer", detail.answer, detail.answerFile),
      solver.seconds[i] !== null && textSection("stderr", "Error output", detail.stderr, detail.stderrFile),
      commandSection(solver, i),
    ),
  );
}
