// Changes take turns, so that each starts from the design that the last has left.
let turns = Promise.resolve();
let changes = 0;
let waiting = 0;
function inTurn(change) {
  changes++;
  waiting++;
  document.body.ariaBusy = "true";
  const done = turns.then(change).finally(() => {
    waiting--;
    document.body.ariaBusy = String(waiting > 0);
  });
  turns = done.catch(() => {});
  return done;
}

// accept takes a changed design. What was running was about the old one.
function accept(line) {
  if (line.design !== design()) job?.abort();
  keep(line.design, { title: line.title });
  tell(line.message);
  show(line);
}

// goTo shows another design of the list. One that cannot be shown stays in it.
function goTo(move) {
  job?.abort();
  return inTurn(async () => {
    move();
    store();
    tell("");
    showSaved();
    gestures.reset();
    const line = await ask("show");
    if (line.view) return accept(line);
    showControls();
    hint(`${line.error}. Undo, or start again`, true);
  });
}

// One preview is asked for at a time, and only the latest waits.
let wanted = null;
let isPreviewing = false;
async function preview(gesture) {
  wanted = gesture;
  if (isPreviewing) return;
  isPreviewing = true;
  while (wanted) {
    await turns;
    const asked = wanted;
    const since = changes;
    wanted = null;
    const line = asked && (await ask("edit", { ...asked, preview: true }));
    if (asked && since === changes && !line.error) showPreview(line, asked);
  }
  isPreviewing = false;
}

function showPreview(line, gesture) {
  const isStroke = tool().handling === "drag";
  drawBoard(isStroke ? line.view?.board : undefined, line.overlay);
  if (isStroke || gesture.points.length === 1) return;
  showPuzzle(line.view ?? view);
  hint(line.next ?? "Click to make this fold. The first dot, or Esc, lets go.");
}

// make is called in a turn. It returns "refused" or "unfinished" for a gesture that has changed nothing.
async function make(gesture, letsGo) {
  wanted = null;
  const line = await ask("edit", gesture);
  if (line.error) {
    if (letsGo) rest();
    hint(line.error, true);
    return "refused";
  }
  if (!line.next) return accept(line);
  drawBoard(undefined, line.overlay);
  hint(line.next);
  return "unfinished";
}

function press(t) {
  gestures.reset();
  if (t.handling === "search") return search(t);
  return inTurn(async () => {
    if (!view.tools.some(offered => offered.name === t.name)) return; // an earlier press has taken it away
    const slow = setTimeout(() => hint("Working on it"), 200);
    const line = await ask("edit", { tool: t.name });
    clearTimeout(slow);
    if (line.error) hint(line.error, true);
    else accept(line);
  });
}
