// job stops the long job that is running, if one is.
let job = null;

// run does one long job at a time, beside any editing.
async function run(action, saying, fields) {
  await turns;
  if (job) return;
  job = new AbortController();
  tell(saying);
  showControls();
  let revisions = 0;
  let ending = "";
  for await (const line of replies(action, fields, job.signal)) {
    if (job.signal.aborted) break;
    if (line.view) {
      keep(line.design, revisions > 0); // one Undo takes back the whole search
      revisions++;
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
  byId("shelf").replaceChildren(
    ...[["", "a puzzle of the corpus…"], ...shelf.puzzles].map(([id, label]) => new Option(label, id)),
  );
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

const gestures = new Gestures(byId("board"), {
  tool,
  preview,
  make,
  drop: () => {
    wanted = null;
    rest();
  },
});

function step(by) {
  return goTo(() => {
    const last = desk().designs.length - 1;
    desk().at = Math.min(Math.max(desk().at + by, 0), last);
  });
}

byId("kinds").append(
  ...page.kinds.map(k => element("button", { id: `kind-${k.name}`, onclick: () => chooseKind(k.name) }, k.name)),
);
byId("undo").onclick = () => step(-1);
byId("redo").onclick = () => step(1);
byId("clear").onclick = () => goTo(() => keep(blank()));
byId("attack").onclick = () => run("attack", "The solver is at work");
byId("harden").onclick = () =>
  run("harden", "Searching. Each harder design shows as it is found, until you press Stop");
byId("stop").onclick = () => job?.abort();
byId("title").oninput = () => {
  desk().title = byId("title").value;
  store();
};
byId("saving").onsubmit = event => {
  event.preventDefault();
  run("save", "Verifying and grading", { title: byId("title").value }).then(showShelf);
};
byId("shelf").onchange = ({ target }) =>
  inTurn(async () => {
    const id = target.value;
    target.value = "";
    gestures.reset();
    const line = await ask("open", { id });
    if (line.error) tell(line.error, true);
    else accept(line);
  });
addEventListener("keydown", event => {
  const key = event.key.toLowerCase();
  const isCommand = (event.ctrlKey || event.metaKey) && !event.target.matches("input");
  if (key === "escape") gestures.reset();
  if (isCommand && (key === "z" || key === "y")) {
    event.preventDefault();
    step(key === "y" || event.shiftKey ? 1 : -1);
  }
});
chooseKind(work.kind);
