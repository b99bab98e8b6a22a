
const storageKey = `stumper studio ${page.place}`;
const mostUndone = 200;

// work has a list of designs for each kind, and the place in it. It is all that a reload needs.
const work = { kind: page.kinds[0].name, kinds: {}, ...stored() };
if (!page.kinds.some(k => k.name === work.kind)) work.kind = page.kinds[0].name;
let view = null, job = null;

function stored() {
  try {
    return JSON.parse(localStorage[storageKey]);
  } catch {
    return {};
  }
}

function store() {
  try {
    localStorage[storageKey] = JSON.stringify(work);
  } catch {
    tell("This browser has no room to keep the design across a reload. Save it.", true);
  }
}

const blank = () => page.kinds.find(k => k.name === work.kind).blank;
const desk = () => work.kinds[work.kind] ??= { designs: [blank()], at: 0, tool: "", title: "" };
const design = () => desk().designs[desk().at];
const handTools = () => view?.tools.filter(t => t.handling !== "button") ?? [];
const tool = () => handTools().find(t => t.name === desk().tool) ?? handTools()[0];
const sentence = words => words[0].toUpperCase() + words.slice(1) + (words.endsWith(".") ? "" : ".");

function hint(words, isTrouble = false) {
  Object.assign(byId("hint"), { textContent: words ? sentence(words) : "", className: isTrouble ? "trouble" : "" });
}

function tell(words, isTrouble = false) {
  Object.assign(byId("message"), { textContent: words ? sentence(words) : "", className: isTrouble ? "trouble" : "" });
}

// replies yields the lines of an answer. Any failure comes as a line with an error, and a stop as none.
async function* replies(action, fields, signal) {
  try {
    const body = JSON.stringify({ kind: work.kind, design: design(), ...fields });
    const response = await fetch(action, { method: "POST", body, signal, headers: { "Content-Type": "application/json" } });
    if (!response.headers.get("Content-Type").includes("json")) return yield { error: await response.text() };
    let rest = "";
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let read; !(read = await reader.read()).done;) {
      const lines = (rest + read.value).split("\n");
      rest = lines.pop();
      yield* lines.map(line => JSON.parse(line));
    }
  } catch {
    if (!signal?.aborted) yield { error: "the studio does not answer. Start it again: your design is kept in this browser" };
  }
}

async function ask(action, fields, signal) {
  let last = {};
  for await (last of replies(action, fields, signal));
  return last;
}

// Changes take turns, so that each starts from the design that the last has left.
let turns = Promise.resolve(), changes = 0, waiting = 0;
function inTurn(change) {
  changes++;
  document.body.ariaBusy = String(++waiting > 0);
  const done = turns.then(change).finally(() => document.body.ariaBusy = String(--waiting > 0));
  turns = done.catch(() => {});
  return done;
}

function keep(next, replaces = false) {
  const d = desk();
  if (next === design()) return;
  d.designs = [...d.designs.slice(0, replaces ? d.at : d.at + 1), next].slice(-mostUndone);
  d.at = d.designs.length - 1;
  store();
}

function drawBoard(board = view.board, overlay = []) {
  paint(byId("board"), { ...board, shapes: [...board.shapes, ...overlay] }, view.board.box);
}

function showPuzzle({ size, lack, score, beside }) {
  byId("facts").textContent = `${size} · ${lack ?? score}`;
  showSquares("beside", beside);
}

function showControls() {
  byId("undo").disabled = desk().at === 0;
  byId("redo").disabled = desk().at === desk().designs.length - 1;
  for (const id of ["attack", "harden", "save"]) byId(id).disabled = !view || Boolean(view.lack) || job !== null;
  byId("stop").hidden = job === null;
}

function showTools() {
  const button = (t, onclick, ariaPressed) => {
    const made = element("button", { onclick, ariaPressed }, t.label);
    made.dataset.tool = t.name;
    return made;
  };
  const choose = t => () => {
    desk().tool = t.name;
    store();
    gestures.reset();
    showTools();
  };
  const focused = document.activeElement.dataset.tool;
  byId("tools").replaceChildren(...handTools().map(t => button(t, choose(t), String(t === tool()))));
  const pressed = view.tools.filter(t => t.handling === "button");
  byId("buttons").replaceChildren(...pressed.map(t => button(t, () => press(t), null)));
  [...document.querySelectorAll("[data-tool]")].find(b => b.dataset.tool === focused)?.focus();
}

function showVerdict(verdict) {
  byId("verdict").hidden = !verdict;
  if (!verdict) return;
  byId("level").textContent = `${verdict.level}:`;
  byId("effort").textContent = `${verdict.effort}. A step is about a microsecond.`;
  showSquares("answer", verdict.answer.map(p => ({ ...p, label: `the solver's answer: ${p.label}` })));
}

// rest shows the design as it is, without any preview.
function rest() {
  changes++;
  if (!view) return;
  drawBoard();
  showPuzzle(view);
  hint(tool()?.hint);
}

function show(line) {
  view = line.view;
  byId("board-label").textContent = view.board.label;
  rest();
  showTools();
  showControls();
  showVerdict(line.verdict);
}

// accept takes a changed design. What was running was about the old one.
function accept(line) {
  if (line.design !== design()) job?.abort();
  keep(line.design);
  tell(line.message);
  show(line);
}

// goTo shows another design of the list. One that cannot be shown stays in it.
function goTo(move) {
  job?.abort();
  return inTurn(async () => {
    move();
    store();
    gestures.reset();
    const line = await ask("show");
    if (line.view) return accept(line);
    showControls();
    hint(`${line.error}. Undo, or start again`, true);
  });
}

// One preview is asked for at a time, and only the latest waits.
let wanted = null, isPreviewing = false;
async function preview(gesture) {
  wanted = gesture;
  if (isPreviewing) return;
  isPreviewing = true;
  while (wanted) {
    await turns;
    const asked = wanted, since = changes;
    wanted = null;
    const line = asked && await ask("edit", { ...asked, preview: true });
    if (asked && since === changes && !line.error) showPreview(line, asked);
  }
  isPreviewing = false;
}

function showPreview(line, gesture) {
  const isStroke = tool().handling === "drag";
  drawBoard(isStroke ? line.view?.board : undefined, line.overlay);
  if (isStroke || gesture.points.length === 1) return;
  showPuzzle(line.view ?? view);
  hint(line.next ?? "Click to make this fold. Esc lets go.");
}

function make(gesture) {
  wanted = null;
  return inTurn(async () => {
    const line = await ask("edit", gesture);
    if (line.error) {
      if (tool().handling === "drag") rest();
      hint(line.error, true);
      return "refused";
    }
    if (!line.next) return accept(line);
    drawBoard(undefined, line.overlay);
    hint(line.next);
    return "unfinished";
  });
}

function press(t) {
  gestures.reset();
  return inTurn(async () => {
    const slow = setTimeout(() => hint("Working on it, for a few seconds"), 200);
    const line = await ask("edit", { tool: t.name });
    clearTimeout(slow);
    line.error ? hint(line.error, true) : accept(line);
  });
}

// run does one long job at a time, beside any editing.
async function run(action, saying, fields) {
  await turns;
  if (job) return;
  job = new AbortController();
  tell(saying);
  showControls();
  let revisions = 0, ending = "";
  for await (const line of replies(action, fields, job.signal)) {
    if (job.signal.aborted) break;
    if (line.view) {
      keep(line.design, revisions++ > 0); // one Undo takes back the whole search
      gestures.reset();
      show(line);
    }
    if (line.verdict) showVerdict(line.verdict);
    ending = line.error ?? line.message ?? "";
    if (ending) tell(ending, Boolean(line.error));
  }
  if (!ending) tell(job.signal.aborted && revisions ? "Stopped, with the hardest design so far" : "");
  job = null;
  showControls();
}

async function showShelf() {
  const { shelf, error } = await ask("list");
  if (error) return tell(error, true);
  byId("folder").textContent = `to ${shelf.dir}`;
  byId("shelf").replaceChildren(...[["", "a puzzle of the corpus…"], ...shelf.puzzles].map(([id, label]) => new Option(label, id)));
  byId("shelf").parentElement.hidden = shelf.puzzles.length === 0;
}

function chooseKind(name) {
  return goTo(() => {
    work.kind = name;
    view = null;
    for (const button of byId("kinds").children) button.ariaPressed = String(button.id === `kind-${name}`);
    byId("title").value = desk().title;
    showShelf();
  });
}

const gestures = new Gestures(byId("board"), { tool, preview, make, drop: () => { wanted = null; rest(); } });
const step = by => goTo(() => desk().at = Math.min(Math.max(desk().at + by, 0), desk().designs.length - 1));

byId("kinds").append(...page.kinds.map(k => element("button", { id: `kind-${k.name}`, onclick: () => chooseKind(k.name) }, k.name)));
byId("undo").onclick = () => step(-1);
byId("redo").onclick = () => step(1);
byId("clear").onclick = () => goTo(() => keep(blank()));
byId("attack").onclick = () => run("attack", "The solver is at work");
byId("harden").onclick = () => run("harden", "Searching. Each harder design shows as it is found, until you press Stop");
byId("stop").onclick = () => job?.abort();
byId("title").oninput = () => {
  desk().title = byId("title").value;
  store();
};
byId("saving").onsubmit = event => {
  event.preventDefault();
  run("save", "Verifying and grading", { title: byId("title").value }).then(showShelf);
};
byId("shelf").onchange = ({ target }) => inTurn(async () => {
  const id = target.value;
  target.value = "";
  gestures.reset();
  const line = await ask("open", { id });
  line.error ? tell(line.error, true) : accept(line);
});
addEventListener("keydown", event => {
  const key = event.key.toLowerCase(), isCommand = (event.ctrlKey || event.metaKey) && !event.target.matches("input");
  if (key === "escape") gestures.reset();
  if (isCommand && (key === "z" || key === "y")) {
    event.preventDefault();
    step(key === "y" || event.shiftKey ? 1 : -1);
  }
});
chooseKind(work.kind);
