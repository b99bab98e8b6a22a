/* global byId, followTeam, keepText, sendOnSubmit, showAnswers */

// On a problem's own page, the form and the list are for that problem alone.
const onlyProblem = document.querySelector("main").dataset.problem ?? "";
const answersQuery = `?problem=${onlyProblem}`;

keepText("answer", onlyProblem);
if (!onlyProblem) keepText("problem");
byId("problem").value = onlyProblem || location.hash.slice(1) || byId("problem").value;
byId("which").hidden = onlyProblem !== "";
function showRecordOnForm(record) {
  const isOwn = record.problems.some(problem => String(problem.problem_id) === onlyProblem);
  document.querySelector("main").classList.toggle("is-own", isOwn);
  showAnswers(record, answersQuery);
}

followTeam(showRecordOnForm, () => answersQuery);
sendOnSubmit("submit", () => ({ problem_id: byId("problem").value, solution_spec: byId("answer").value }));
