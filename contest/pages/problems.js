/* global element, followTeam */

// A team that has signed in sees its best answer on each card, and which problems are its own.
followTeam(({ best, problems }) => {
  for (const { problem_id: id } of problems) {
    const card = document.querySelector(`[data-problem="${id}"]`);
    card?.classList.add("is-own");
    card?.querySelector(".own").replaceChildren(element("span", { className: "setter" }, "Your team's own"));
  }
  for (const answer of best) {
    const words = element("span", { className: answer.class }, `Yours: ${answer.verdict}`);
    document.querySelector(`[data-problem="${answer.problem}"] .own`)?.replaceChildren(words);
  }
});
