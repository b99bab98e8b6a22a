/* global element, followTeam */

// A team that has signed in sees its best answer on each card.
followTeam(({ best }) => {
  for (const answer of best) {
    const words = element("span", { className: answer.class }, `Yours: ${answer.verdict}`);
    document.querySelector(`[data-problem="${answer.problem}"] .own`)?.replaceChildren(words);
  }
});
