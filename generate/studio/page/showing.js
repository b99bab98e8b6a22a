// view is the design, as the server last drew it.
let view = null;

const isButton = t => t.handling === "button" || t.handling === "search";
const handTools = () => view?.tools.filter(t => !isButton(t)) ?? [];
const tool = () => handTools().find(t => t.name === desk().tool) ?? handTools()[0];

const sentence = words => words[0].toUpperCase() + words.slice(1) + (words.endsWith(".") ? "" : ".");

function say(id, words, isTrouble) {
  byId(id).textContent = words ? sentence(words) : "";
  byId(id).className = isTrouble ? "trouble" : "";
}

// A hint stands above the board, and what is told stands under the buttons.
const hint = (words, isTrouble) => say("hint", words, isTrouble);
const tell = (words, isTrouble) => say("message", words, isTrouble);

function drawBoard(board = view.board, overlay = []) {
  paint(byId("board"), { ...board, shapes: [...board.shapes, ...overlay] }, view.board.box);
  cursor.draw();
}

function showPuzzle({ size, lack, score, beside }) {
  byId("facts").textContent = `${size} · ${lack ?? score}`;
  showSquares("beside", beside);
}

function showControls() {
  byId("undo").disabled = desk().at === 0;
  byId("redo").disabled = desk().at === desk().designs.length - 1;
  const isPuzzle = view && !view.lack;
  for (const id of ["attack", "harden"]) byId(id).disabled = !isPuzzle || job !== null;
  byId("save").disabled = !isPuzzle || Boolean(work.saving);
  for (const button of document.querySelectorAll("#buttons :not([data-repeats])")) button.disabled = job !== null;
  byId("stop").hidden = !job || job.isOnBoard;
  byId("stop-search").hidden = !job?.isOnBoard;
  showSaved();
}

function showTools() {
  const button = (t, onclick, ariaPressed) => {
    const made = element("button", { onclick, ariaPressed }, t.label);
    made.dataset.tool = t.name;
    made.toggleAttribute("data-repeats", t.handling === "button");
    return made;
  };
  const choose = t => () => {
    desk().tool = t.name;
    store();
    gestures.reset();
    showTools();
    showControls();
  };
  const focused = document.activeElement.dataset.tool;
  byId("tools").replaceChildren(...handTools().map(t => button(t, choose(t), String(t === tool()))));
  const pressed = view.tools.filter(isButton);
  byId("buttons").replaceChildren(...pressed.map(t => button(t, () => press(t), null)));
  [...document.querySelectorAll("[data-tool]")].find(b => b.dataset.tool === focused)?.focus();
}

function showVerdict(verdict) {
  byId("verdict").hidden = !verdict;
  if (!verdict) return;
  byId("level").textContent = `${verdict.level}:`;
  byId("effort").textContent = verdict.effort;
  showSquares(
    "answer",
    verdict.answer.map(p => ({ ...p, label: `the solver's answer: ${p.label}` })),
  );
}

// rest shows the design as it is, without any preview.
function rest() {
  changes++;
  if (!view) return;
  drawBoard();
  showPuzzle(view);
  hint(tool()?.hint);
  job?.showProgress();
}

function show(line) {
  view = line.view;
  byId("board-label").textContent = view.board.label;
  if (byId("title").value !== titleOf(desk())) byId("title").value = titleOf(desk());
  rest();
  showTools();
  showControls();
  showVerdict(line.verdict);
}
