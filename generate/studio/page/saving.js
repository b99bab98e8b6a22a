/* global byId, work, desk, design, blank, titleOf, setTitle, keep, store, storageKey, unsavedElsewhere, retain */
/* global ask, say, tell, showControls, inTurn, accept, goTo, gestures */
/* exported showSaved, finishSave */

// Saving to the corpus, and opening from it or from another tab's work.

// Whether the design on screen is saved is for the corpus to say. shelf is its last answer, and failure that of the
// last save that failed. Each is about one kind and design, and counts only while those are on screen.
let shelf = {};
let failure = {};
const onScreen = () => ({ kind: work.kind, design: design() });
const isOnScreen = about => about?.kind === work.kind && about.design === design();

function savedWords() {
  if (isOnScreen(shelf) && shelf.saved) return [shelf.saved, "good"];
  if (isOnScreen(work.saving)) return ["Saving. It is verified and graded first, and you can go on working", ""];
  if (isOnScreen(failure)) return [failure.words, "trouble"];
  if (!isOnScreen(shelf) || design() === blank()) return ["", ""];
  return [work.saving ? "Not saved. An earlier design is still being saved" : "Not saved", ""];
}

// showSaved is called after every change. It asks the corpus about a design that it has not asked about.
let asked = {};
function showSaved() {
  const [words, look] = savedWords();
  say("saved", words);
  byId("saved").className = look;
  if (!isOnScreen(asked)) askShelf();
}

async function askShelf() {
  const about = onScreen();
  asked = about;
  const line = await ask("list", about);
  if (line.error && !line.isUnanswered) tell(line.error, true);
  if (line.shelf && asked === about) takeShelf({ ...line.shelf, ...about });
}

function takeShelf(answer) {
  if (!isOnScreen(answer)) return askShelf();
  shelf = answer;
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
  showSaved();
}

// finishSave asks for the save that is in the work. The studio finishes it whatever the page does, and tells the
// same outcome again after a reload.
async function finishSave() {
  const { saving } = work;
  failure = {};
  showControls();
  const line = await ask("save", saving);
  if (line.isUnanswered && isLeaving) return;
  delete work.saving;
  store();
  retain(`${storageKey} saved`, Date.now()); // other tabs then ask again
  if (line.error) {
    const words = line.isUnanswered ? `It may not be saved, as ${line.error}` : `Not saved: ${line.error}`;
    failure = { ...saving, words };
    if (!isOnScreen(saving)) tell(`${saving.title || "The earlier design"}: ${words}`, true);
    askShelf();
  } else {
    asked = { ...saving };
    takeShelf({ ...saving, ...line.shelf });
  }
  showControls();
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
    tell("");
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

byId("title").oninput = () => setTitle(byId("title").value);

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

addEventListener("storage", askShelf);
addEventListener("focus", askShelf);
