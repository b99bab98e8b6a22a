/* global followTeam */

// A team that has signed in sees which row is its own.
followTeam(({ name }) => {
  for (const row of document.querySelectorAll("tbody tr"))
    row.classList.toggle("own", row.querySelector("bdi").textContent === name);
});
