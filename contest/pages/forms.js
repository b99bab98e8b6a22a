/* global byId, callAsTeam, signIn, answerPanels, withLocalTimes */
/* exported keepText, sendOnSubmit */

// keepText keeps what is typed in a field across a reload, and fills it from its file field.
function keepText(id, owner = "") {
  const field = byId(id);
  const key = `draft ${id} ${owner}`;
  field.value = sessionStorage.getItem(key) ?? "";
  field.oninput = () => {
    try {
      sessionStorage.setItem(key, field.value);
    } catch {
      sessionStorage.removeItem(key); // it is too long, and an older draft must not come back for it
    }
  };
  byId(`${id}-file`)?.addEventListener("change", ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const reader = new FileReader();
    reader.onloadend = () => {
      target.value = ""; // or choosing the same file again would be no change
      if (reader.error) return showOutcome({ error: `${file.name} could not be read. Choose it again.` });
      field.value = reader.result;
      field.oninput();
      showOutcome({ result: { words: `Read ${file.name}. It is not sent yet.` } });
    };
    reader.readAsText(file);
  });
}

function showOutcome({ error, result = {} }) {
  byId("verdict").className = error ? "refused" : (result.class ?? "muted");
  byId("verdict").textContent = [error, result.words && withLocalTimes(result.words)].filter(Boolean).join(" ");
  byId("picture").replaceChildren(answerPanels(result.picture));
}

// sendOnSubmit posts the form's fields. Unless onAccepted clears them, the same ones again, as after a second tap, get
// the first verdict.
function sendOnSubmit(path, fieldsOf, onAccepted) {
  let last = {};
  const say = words => showOutcome({ result: { words } });
  const send = async fields => {
    if (!byId("sign-in").hidden && !(await signIn()))
      return { error: byId("key-trouble").textContent || "Give your team's key first, above." };
    const request = JSON.stringify([sessionStorage.teamKey, fields]);
    if (request === last.request) return last.reply;
    say("Judging…");
    const reply = await callAsTeam(path, fields, wait =>
      say(`Waiting ${Math.ceil(wait / 1000)} s for your team's turn…`),
    );
    const isJudged = !reply.error || reply.result;
    last = isJudged && !onAccepted ? { request, reply } : {};
    if (reply.isUnanswered) reply.error += " It is safe to send it again: it will not count twice.";
    if (!reply.error) onAccepted?.();
    signIn();
    return reply;
  };
  byId("form").onsubmit = async event => {
    event.preventDefault();
    byId("send").disabled = true;
    showOutcome(await send(fieldsOf()));
    byId("send").disabled = false;
    // A quick second tap must still find the button where it was.
    setTimeout(() => byId("verdict").scrollIntoView({ block: "start", behavior: "smooth" }), 300);
  };
}
