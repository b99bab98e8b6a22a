const brains = page.ranking.map(standing => standing.brain);
const row = (head, ...cells) => element("tr", {}, element("th", {}, head), ...cells);
const header = (...names) => element("thead", {}, element("tr", {}, ...names.map(name => element("th", {}, name))));
const outcome = lead => (lead > 0 ? "won" : lead < 0 ? "lost" : "drawn");

// games has, for each brain and each foe, its matches as it saw them.
const games = new Map(brains.map(brain => [brain, new Map(brains.map(foe => [foe, []]))]));
for (const m of page.matches) {
  games
    .get(m.red)
    .get(m.black)
    .push({ world: m.world, colour: "red", food: [m.red_food, m.black_food], alive: [m.red_alive, m.black_alive] });
  games
    .get(m.black)
    .get(m.red)
    .push({ world: m.world, colour: "black", food: [m.black_food, m.red_food], alive: [m.black_alive, m.red_alive] });
}

function crossCell(i, j) {
  const played = games.get(brains[i]).get(brains[j]);
  if (played.length === 0) return element("td");
  const points = played.reduce((sum, { food }) => sum + 1 + Math.sign(food[0] - food[1]), 0);
  const link = element("a", { href: `#${i}-${j}` }, `${points} of ${2 * played.length}`);
  return element("td", { className: outcome(points - played.length) }, link);
}

// The pair is kept in the address, so that it outlasts a reload.
function showPair() {
  const [brain = brains[0], foe = brains[1]] = location.hash
    .slice(1)
    .split("-")
    .map(i => brains[i]);
  const line = g =>
    row(
      g.world,
      element("td", {}, g.colour),
      element("td", { className: outcome(g.food[0] - g.food[1]) }, g.food.join(" to ")),
      element("td", {}, g.alive.join(" to ")),
    );
  byId("pair").textContent = `${brain} against ${foe}`;
  byId("matches").replaceChildren(
    header("world", "as", "food", "ants left"),
    element("tbody", {}, ...games.get(brain).get(foe).map(line)),
  );
}

const crossRows = brains.map((brain, i) => row(brain, ...brains.map((_, j) => crossCell(i, j))));
byId("cross").append(header("brain", ...brains), element("tbody", {}, ...crossRows));
onhashchange = () => {
  showPair();
  byId("pair").scrollIntoView({ block: "nearest" });
};
showPair();
