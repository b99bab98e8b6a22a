function chooseKind(name) {
  return goTo(() => {
    work.kind = name;
    view = cursor.at = null;
    for (const button of byId("kinds").children) button.ariaPressed = String(button.id === `kind-${name}`);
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
const cursor = new Cursor(byId("board"), gestures, () => view);

function step(by) {
  return goTo(() => {
    const last = desk().designs.length - 1;
    desk().at = Math.min(Math.max(desk().at + by, 0), last);
  });
}

// The second click of a double click counts only on the same button, and only on one that is meant to be repeated.
let lastPressed = "";
function ignoreSecondClick(event) {
  const button = event.target.closest("button");
  const pressed = button?.dataset.tool ?? button?.id;
  if (button && event.detail > 1 && (pressed !== lastPressed || !button.matches("#undo, #redo, [data-repeats]"))) {
    event.stopPropagation();
    event.preventDefault();
  }
  if (event.detail < 2) lastPressed = pressed;
}

byId("kinds").append(
  ...page.kinds.map(k => element("button", { id: `kind-${k.name}`, onclick: () => chooseKind(k.name) }, k.name)),
);
byId("undo").onclick = () => step(-1);
byId("redo").onclick = () => step(1);
byId("clear").onclick = () => goTo(() => keep(blank(), { title: "" }));
addEventListener("click", ignoreSecondClick, true);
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
if (work.saving) finishSave();
