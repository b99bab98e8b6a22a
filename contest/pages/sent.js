/* global byId, element, panels, callAsTeam, localTime, serverTime */
/* exported answerPanels, problemLink, showAnswers, showOwnProblems */

// The lists of what a team has sent.

const answerPanels = picture => (picture ? panels(picture) : "");

const problemLink = (id, label, className = "") => element("a", { href: `problem?id=${id}`, className }, label);

// sentItem fetches its text when it is opened.
function sentItem(path, ...heading) {
  const body = element("div");
  const item = element("details", { id: path }, element("summary", {}, ...heading), body);
  item.ontoggle = async () => {
    if (!item.open || body.querySelector("pre")) return;
    const { result, error } = await callAsTeam(path);
    if (error) body.replaceChildren(element("p", { className: "refused" }, error));
    else body.replaceChildren(element("pre", { tabIndex: 0 }, result.text), answerPanels(result.picture));
  };
  return item;
}

const none = () => element("p", { className: "muted" }, "None yet.");

function answerItem(answer) {
  const verdict = element("span", { className: answer.class }, answer.verdict);
  const link = problemLink(answer.problem, `Problem ${answer.problem}`);
  return sentItem(`team/answers/${answer.id}`, link, ` · ${localTime(answer.time)} · `, verdict);
}

// showAnswers adds the new ones above those that are shown, so that an open one stays open.
function showAnswers({ answers, hasMore }, query = "?") {
  const list = byId("answers");
  const firstShown = answers.findIndex(answer => byId(`team/answers/${answer.id}`));
  if (firstShown >= 0) return list.prepend(...answers.slice(0, firstShown).map(answerItem));
  const offerMore = (last, isOffered) => {
    byId("more").hidden = !isOffered;
    byId("more").onclick = async () => {
      byId("more").hidden = true;
      const { result, error } = await callAsTeam(`team.json${query}&before=${last.id}`);
      if (error) return offerMore(last, true);
      list.append(...result.answers.map(answerItem));
      offerMore(result.answers.at(-1), result.hasMore);
    };
  };
  list.replaceChildren(...(answers.length > 0 ? answers.map(answerItem) : [none()]));
  offerMore(answers.at(-1), hasMore);
}

function showOwnProblems({ problems }) {
  const item = ({ problem_id: id, publish_time: time }) => {
    const path = `team/problems/${id}`;
    const isPending = time > serverTime();
    if (byId(path)?.dataset.isPending === String(isPending)) return byId(path);
    const made = isPending
      ? sentItem(path, `Problem ${id} · `, element("span", { className: "setter" }, `pending until ${localTime(time)}`))
      : sentItem(path, problemLink(id, `Problem ${id}`), ` · published at ${localTime(time)}`);
    made.dataset.isPending = isPending;
    return made;
  };
  byId("set").replaceChildren(...(problems.length > 0 ? problems.map(item) : [none()]));
}
