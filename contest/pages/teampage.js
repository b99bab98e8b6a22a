/* global byId, plural, followTeam, localTime, problemLink, showAnswers, showOwnProblems */

// pointsWords gives the points of answers at once where the rule allows that. The rest depend on the other teams.
function pointsWords({ points, standing, at, problems }) {
  const [score, asSetter] = [standing?.score ?? 0, standing?.setter_points ?? 0].map(number => number.toFixed(2));
  const when = `In the standings of ${localTime(at)}`;
  if (points === null) return `${when} it has ${score} points, of which its own problems earn ${asSetter}.`;
  const ofAnswers = `Its answers earn ${points.toFixed(2)} points.`;
  return problems.length > 0 ? `${ofAnswers} ${when}, its own problems earn ${asSetter} more.` : ofAnswers;
}

function showTeam(record) {
  const [solved, unfinished] = ["exact", "partial"].map(name => record.best.filter(answer => answer.class === name));
  byId("totals").textContent = `Your team has solved ${plural(solved.length, "problem")}. ${pointsWords(record)}`;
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
