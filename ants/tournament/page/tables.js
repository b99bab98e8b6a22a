/* global page, byId, element, offer, neighbour, sideStep, isTyping, Address, Batches, showMatch */

const brains = page.ranking.map(standing => standing.brain);
const worlds = page.worlds.map(world => world.name);
const outcome = lead => (lead > 0 ? "won" : lead < 0 ? "lost" : "drawn");

// sides has, for each brain, its matches as it saw them.
const sides = new Map(brains.map(brain => [brain, []]));
page.matches.forEach((match, index) => {
  for (const [colour, other] of [
    ["red", "black"],
    ["black", "red"],
  ]) {
    const [food, alive] = ["food", "alive"].map(what => [match[`${colour}_${what}`], match[`${other}_${what}`]]);
    const lead = food[0] - food[1];
    const key = String(index + 1);
    sides
      .get(match[colour])
      .push({ key, world: match.world, foe: match[other], colour, food, alive, lead, result: outcome(lead) });
  }
});

const row = (head, ...cells) => element("tr", {}, element("th", { scope: "row" }, head), ...cells);
const header = names => element("thead", {}, element("tr", {}, ...names.map(name => element("th", {}, name))));
const linkCell = (className, label, onclick) =>
  element("td", { className }, element("button", { className: "link", onclick }, label));

// groupsOf returns a brain's sides by a field.
function groupsOf(brain, field) {
  const groups = new Map();
  for (const side of sides.get(brain)) {
    if (!groups.has(side[field])) groups.set(side[field], []);
    groups.get(side[field]).push(side);
  }
  return groups;
}

const pointsOf = played => played.reduce((sum, side) => sum + 1 + Math.sign(side.lead), 0);

function pointsCell(played, resultOf, filters) {
  if (!played) return element("td");
  return linkCell(resultOf(played), `${pointsOf(played)} of ${2 * played.length}`, () => {
    address.set({ foe: "", world: "", result: "", ...filters });
    byId("pair").scrollIntoView({ block: "start" });
  });
}

function drawCross() {
  const overall = played => outcome(pointsOf(played) - played.length);
  const rowOf = brain => {
    const byFoe = groupsOf(brain, "foe");
    return row(brain, ...brains.map(foe => pointsCell(byFoe.get(foe), overall, { brain, foe })));
  };
  byId("cross").append(header(["brain", ...brains]), element("tbody", {}, ...brains.map(rowOf)));
}

function drawWorlds() {
  const worst = played => outcome(played.reduce((least, side) => Math.min(least, side.lead), Infinity));
  const byWorld = brains.map(brain => groupsOf(brain, "world"));
  const rowOf = world =>
    row(world, ...brains.map((brain, i) => pointsCell(byWorld[i].get(world), worst, { brain, world })));
  byId("by-world").append(header(["world", ...brains]), element("tbody", {}, ...worlds.map(rowOf)));
}

// drawHighlight offers the match in which the leader did worst.
function drawHighlight() {
  const [leader] = brains;
  const [worst] = sides.get(leader).toSorted((a, b) => a.lead - b.lead);
  if (!worst) return;
  const what = { lost: "The heaviest defeat", drawn: "A draw", won: "The narrowest win" }[worst.result];
  byId("why").textContent =
    `${what} of the leader, ${leader}: ${worst.food.join(" to ")} against ${worst.foe} on ${worst.world}.`;
  byId("watch").onclick = () => address.set({ brain: leader, view: worst.key });
  byId("highlight").hidden = false;
}

const matchRow = side =>
  row(
    side.world,
    linkCell(side.result, side.food.join(" to "), () => address.set({ view: side.key })),
    ...[side.foe, side.colour, side.alive.join(" to ")].map(words => element("td", {}, words)),
  );

let listed = [];
const matchRows = new Batches(byId("rows"), byId("more"), 100, matchRow);

function draw(state, changed) {
  if (changed("brain", "foe", "world", "result")) {
    const passes = side => ["foe", "world", "result"].every(field => !state[field] || side[field] === state[field]);
    listed = sides.get(state.brain).filter(passes);
    byId("count").textContent = `${listed.length} of the ${sides.get(state.brain).length} matches of ${state.brain}`;
    matchRows.show(listed);
  }
  if (!changed("view") || !state.view) return;
  const match = page.matches[state.view - 1];
  if (match) showMatch(match, state.brain);
  else address.leaveView();
}

const address = new Address({ brain: brains[0], foe: "", world: "", result: "", view: "" }, draw);

function moveView(step) {
  const keys = listed.map(side => side.key);
  if (keys.length > 0) address.set({ view: neighbour(keys, address.state.view, step) });
}

const choices = values => values.map(value => [value, value]);
offer("brain", choices(brains));
offer("foe", [["", "all"], ...choices(brains)]);
offer("world", [["", "all"], ...choices(worlds)]);
offer("result", [["", "all"], ...choices(["won", "drawn", "lost"])]);
drawHighlight();
drawCross();
drawWorlds();
byId("previous").onclick = () => moveView(-1);
byId("next").onclick = () => moveView(1);
addEventListener(
  "keydown",
  event => byId("view").open && sideStep(event) && !isTyping(event) && moveView(sideStep(event)),
);
address.start();
matchRows.growOnScroll(byId("list"));
