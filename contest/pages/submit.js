byId("key").value = sessionStorage.teamKey ?? "";
byId("problem").value = location.hash.slice(1);
byId("file").onchange = async ({ target }) => {
  byId("answer").value = (await target.files[0]?.text()) ?? "";
};

async function handIn() {
  const key = byId("key").value.trim();
  sessionStorage.teamKey = key;
  const headers = { "X-API-Key": key };
  const body = new URLSearchParams({ problem_id: byId("problem").value, solution_spec: byId("answer").value });
  try {
    const response = await fetch("submit", { method: "POST", headers, body });
    return await response.json();
  } catch {
    return { error: "No reply came, so the answer may not have been kept. Check your key, and try again." };
  }
}

byId("form").onsubmit = async event => {
  event.preventDefault();
  byId("send").disabled = true;
  byId("verdict").textContent = "Judging…";
  const reply = await handIn();
  const isExact = reply.resemblance === 1;
  byId("send").disabled = false;
  byId("verdict").className = !reply.ok ? "warning" : isExact ? "exact" : "partial";
  byId("verdict").textContent = !reply.ok
    ? reply.error
    : `Accepted for problem ${reply.problem_id}, and ${isExact ? "exact" : "not exact"}: ${reply.summary}.`;
  byId("picture").replaceChildren(reply.picture ? panels(reply.picture) : "");
  byId("verdict").scrollIntoView({ block: "start", behavior: "smooth" });
};
