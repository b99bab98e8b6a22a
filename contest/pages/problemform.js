/* global page, byId, followTeam, keepText, localTime, sendOnSubmit, shownStatus, showOwnProblems */

let ownProblems = [];

// What the user has chosen is a time, and the problem that was then set for it, or 0.
const choiceOf = option => `${option.value} ${option.dataset.replaces}`;

function timeOption(time) {
  const replaces = ownProblems.find(problem => problem.publish_time === time)?.problem_id ?? 0;
  const option = new Option(localTime(time) + (replaces ? `: replaces problem ${replaces}` : ": free"), time);
  option.dataset.replaces = replaces;
  return option;
}

// offerTimes lists the snapshots at which a problem can still be published. It keeps the user's choice while that means
// the same, and otherwise takes the first free time. It never chooses to replace a problem.
function offerTimes() {
  const { first_publish: first, last_publish: last, interval } = page.settings;
  const options = [];
  for (let time = Math.max(first, shownStatus().next); time <= last; time += interval) options.push(timeOption(time));
  const chosen =
    options.find(option => choiceOf(option) === sessionStorage.publishTime) ??
    options.find(option => option.dataset.replaces === "0");
  byId("time").replaceChildren(...(chosen ? [] : [new Option("Choose a problem to replace", "")]), ...options);
  byId("time").value = chosen?.value ?? "";
  byId("form").hidden = options.length === 0;
  byId("closed").hidden = options.length > 0;
}

byId("time").onchange = () => {
  sessionStorage.publishTime = choiceOf(byId("time").selectedOptions[0]);
};
const fields = [...document.querySelectorAll("textarea")];
for (const field of fields) {
  field.required = true;
  keepText(field.id);
}
addEventListener("snapshot", offerTimes);
offerTimes();
followTeam(record => {
  ownProblems = record.problems;
  offerTimes();
  showOwnProblems(record);
});

// Once a problem is set, the form is empty again, and at the next free time.
function clearForm() {
  delete sessionStorage.publishTime;
  for (const field of fields) {
    field.value = "";
    field.oninput();
  }
}

sendOnSubmit(
  "set",
  () => ({
    publish_time: byId("time").value,
    replaces: byId("time").selectedOptions[0].dataset.replaces,
    solution_spec: byId("solution").value,
    problem_spec: byId("spec")?.value ?? "",
  }),
  clearForm,
);
