/* global byId, recall, retain, withLocalTimes */
/* exported callAsTeam, followTeam, signIn */

// A team's key stays in its tab, so that the next person at the machine does not have it.

// Going back may bring an older copy of the tab's storage with it, as in Firefox. So each visit has a name, and
// the browser remembers the visits that have signed out.
if (recall("signed out")?.includes(sessionStorage.visit)) sessionStorage.clear();
sessionStorage.visit ??= String(Math.random());

function signOut() {
  const remembered = 50;
  retain("signed out", [sessionStorage.visit, ...(recall("signed out") ?? [])].slice(0, remembered));
  sessionStorage.clear();
  for (const form of document.forms) form.reset();
  location.reload();
}

// callAsTeam gives { result } or { error }, or both. It waits for the team's turn, and tells onWait of that.
async function callAsTeam(path, fields, onWait) {
  const post = fields && { method: "POST", body: new URLSearchParams(fields) };
  try {
    for (;;) {
      const reply = await (await fetch(path, { ...post, headers: { "X-API-Key": sessionStorage.teamKey } })).json();
      if (!reply.wait) return { ...reply, error: reply.error && withLocalTimes(reply.error) };
      onWait(reply.wait);
      await new Promise(wake => setTimeout(wake, reply.wait));
    }
  } catch {
    return { error: "No reply came from the server. Check your connection, and try again.", isUnanswered: true };
  }
}

// cleanKey takes off the quotes, spaces and capitals that a mail or a phone may add.
const cleanKey = typed =>
  typed
    .normalize("NFKC")
    .replace(/[\p{Dash}]/gu, "-")
    .replace(/[^\p{L}\p{N}-]/gu, "")
    .toLowerCase();

let showRecord = () => {};
let recordQuery = () => "";

// signIn takes the key that was typed, if any, and shows the team's record. It reports whether the key is good.
async function signIn() {
  const form = byId("sign-in");
  const typed = form && !form.hidden && cleanKey(byId("key").value);
  if (typed && !/^\d+-[\da-f]{32}$/.test(typed)) {
    byId("key-trouble").textContent = "That is not a key. A key is a number, a dash, and 32 digits and letters.";
    return false;
  }
  if (typed) sessionStorage.teamKey = typed;
  const { result, error, isUnanswered } = sessionStorage.teamKey ? await callAsTeam("team.json" + recordQuery()) : {};
  if (form) byId("key-trouble").textContent = error ?? "";
  if (isUnanswered) return false;
  const record = error ? undefined : result;
  if (form) {
    form.hidden = Boolean(record);
    byId("signed-in").hidden = byId("own").hidden = !record;
    byId("team-name").textContent = record?.name ?? "";
    if (record) byId("key").value = "";
  }
  if (record) showRecord(record);
  return Boolean(record);
}

// A browser may keep a whole page for its Back button, with what a team that has signed out had typed.
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  for (const form of document.forms) form.reset();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// followTeam has a page show the team's record: now, at each snapshot, and when the tab comes to the front.
function followTeam(show, query = recordQuery) {
  [showRecord, recordQuery] = [show, query];
  const refresh = () => sessionStorage.teamKey && !byId("key")?.value && signIn();
  addEventListener("snapshot", refresh);
  addEventListener("visibilitychange", () => document.hidden || refresh());
  refresh();
  if (!byId("sign-in")) return refresh;
  byId("sign-in").onsubmit = event => {
    event.preventDefault();
    signIn();
  };
  byId("sign-out").onclick = signOut;
  return refresh;
}
