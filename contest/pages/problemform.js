/* global page, byId, followTeam, keepText, localTime, sendOnSubmit, shownStatus, showOwnProblems */

let ownProblems = [];

// offerTimes lists the snapshots at which a problem can still be published, and chooses the first free one.
function offerTimes() {
  const { first_publish: first, last_publish: last, interval } = page.settings;
  const taken = new Map(ownProblems.map(problem => [problem.publish_time, problem.problem_id]));
  const times = [];
  for (let time = Math.max(first, shownStatus().next); time <= last; time += interval) times.push(time);
  const label = time => localTime(time) + (taken.has(time) ? `: replaces problem ${taken.get(time)}` : ": free");
  const chosen = Number(sessionStorage.publishTime);
  byId("time").replaceChildren(...times.map(time => new Option(label(time), time)));
  byId("time").value = times.includes(chosen) ? chosen : (times.find(time => !taken.has(time)) ?? times[0]);
  byId("form").hidden = times.length === 0;
  byId("closed").hidden = times.length > 0;
}

byId("time").onchange = () => {
  sessionStorage.publishTime = byId("time").value;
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
    solution_spec: byId("solution").value,
    problem_spec: byId("spec")?.value ?? "",
  }),
  clearForm,
);
