/* global byId, work, desk, design, titleOf, keep, store, storeChange, unsavedElsewhere */
/* global ask, say, tell, showControls, inTurn, accept, goTo, gestures */
/* exported showShelf, finishSave */

// Saving to the corpus, and opening from it or from another tab's work.

async function showShelf() {
  const { kind } = work;
  const { shelf, error } = await ask("list");
  if (error) return tell(error, true);
  if (kind !== work.kind) return;
  const when = time => (time ? new Date(time).toLocaleString() : "earlier");
  const unsaved = unsavedElsewhere().map(({ key, time, title }) => [
    key,
    `${title || "work"} of another tab, ${when(time)}`,
  ]);
  const choices = [...shelf.puzzles, ...unsaved];
  const chosen = byId("shelf").value;
  byId("folder").textContent = `to ${shelf.dir}`;
  byId("shelf").replaceChildren(...choices.map(([id, label]) => new Option(label, id, false, id === chosen)));
  byId("opening").hidden = choices.length === 0;
}

// finishSave asks for the save that is in the work. The studio finishes it whatever the page does, and tells the
// same outcome again after a reload.
async function finishSave() {
  const { saving } = work;
  say("saved", "Verifying and grading. You can go on working");
  showControls();
  const line = await ask("save", saving);
  if (line.isUnanswered && isLeaving) return;
  delete work.saving;
  store();
  say("saved", line.error ?? line.message, Boolean(line.error));
  showControls();
  showShelf();
}

// A browser may break off a page's requests before it leaves the page.
let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
});

byId("saving").onsubmit = event => {
  event.preventDefault();
  inTurn(() => {
    if (work.saving) return;
    work.saving = {
      kind: work.kind,
      design: design(),
      title: titleOf(desk()),
      saveID: `${Date.now()} ${Math.random()}`,
    };
    store();
    finishSave();
  });
};

byId("title").oninput = () => {
  desk().titles[desk().at] = byId("title").value;
  storeChange();
};

byId("opening").onsubmit = event => {
  event.preventDefault();
  const id = byId("shelf").value;
  const unsaved = unsavedElsewhere().find(({ key }) => key === id);
  if (unsaved) return goTo(() => keep(unsaved.design, { title: unsaved.title }));
  inTurn(async () => {
    gestures.reset();
    const line = await ask("open", { id });
    if (line.error) tell(line.error, true);
    else accept(line);
  });
};

addEventListener("storage", showShelf);
