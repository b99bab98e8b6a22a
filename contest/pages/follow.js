/* global byId, localise, localTime */
/* exported serverTime, shownStatus */

// A page follows the contest. At each new snapshot, and at the reveal, it fetches itself, takes the parts that are
// marked data-live, and sends the event "snapshot". Forms are not among those parts, so they keep what was typed.

let clockError = 0;
const serverTime = () => (Date.now() + clockError) / 1000;
const shownStatus = () => byId("status").dataset;

function timeLeft(seconds) {
  const parts = [
    [Math.floor(seconds / 86400), "d"],
    [Math.floor(seconds / 3600) % 24, "h"],
    [Math.floor(seconds / 60) % 60, "min"],
    [seconds % 60, "s"],
  ];
  const first = parts.findIndex(([count]) => count > 0);
  return parts
    .slice(first, first + 2)
    .flat()
    .join("\u00a0");
}

function countDown() {
  for (const span of document.querySelectorAll("[data-until]")) {
    const seconds = Math.ceil(span.dataset.until - serverTime());
    span.textContent = seconds > 0 ? `, in ${timeLeft(seconds)}` : "";
  }
}

async function fetchWithin(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(20000) });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

async function takeLiveParts() {
  const fresh = new DOMParser().parseFromString(await (await fetchWithin(location.href)).text(), "text/html");
  const scrolled = [...document.querySelectorAll(".scroll")].map(box => [box.id, box.scrollLeft, box.scrollTop]);
  const focused = document.activeElement.id;
  for (const part of document.querySelectorAll("[data-live]")) part.replaceWith(fresh.getElementById(part.id));
  for (const [id, left, top] of scrolled) byId(id).scrollTo(left, top);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  for (const part of document.querySelectorAll("[data-phases]"))
    part.hidden = part.dataset.phases !== shownStatus().phase;
  localise();
  dispatchEvent(new Event("snapshot"));
}

let nextLook;
async function look() {
  const [soonest, latest] = [500, 5000];
  try {
    const { now, snapshot, frozen } = await (await fetchWithin("clock")).json();
    clockError = now - Date.now();
    if (String(snapshot) !== shownStatus().snapshot || String(frozen) !== shownStatus().frozen) await takeLiveParts();
    byId("stale").hidden = true;
  } catch {
    const since = localTime(Number(shownStatus().snapshot));
    byId("stale").textContent =
      `The server does not answer, so this page may be old. It shows the contest at ${since}.`;
    byId("stale").hidden = false;
  }
  countDown();
  clearTimeout(nextLook);
  const isOver = shownStatus().phase === "over";
  if (isOver && shownStatus().frozen === "false" && byId("stale").hidden) return;
  const untilNext = isOver ? latest : 1000 * (shownStatus().next - serverTime());
  nextLook = setTimeout(look, byId("stale").hidden ? Math.min(Math.max(untilNext, soonest), latest) : latest);
}

setInterval(countDown, 1000);
addEventListener("visibilitychange", () => document.hidden || look());
look();
