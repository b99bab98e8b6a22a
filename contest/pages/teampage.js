/* global byId, plural, followTeam, problemLink, showAnswers, showOwnProblems */

function showTeam(record) {
  const [solved, unfinished] = ["exact", "partial"].map(name => record.best.filter(answer => answer.class === name));
  const points =
    record.points === null
      ? "The standings have its points, which depend on the other teams."
      : `Its answers earn ${record.points.toFixed(2)} points.`;
  byId("totals").textContent = `Your team has solved ${plural(solved.length, "problem")}. ${points}`;
  for (const [id, answers] of Object.entries({ solved, unfinished })) {
    const links = answers.map(answer => problemLink(answer.problem, `Problem ${answer.problem}`, answer.class));
    byId(id).replaceChildren(...(links.length > 0 ? links : ["None."]));
  }
  showAnswers(record);
  showOwnProblems(record);
}

// A program may be handing in answers meanwhile.
const refreshTeam = followTeam(showTeam);
setInterval(() => document.hidden || refreshTeam(), 5000);
