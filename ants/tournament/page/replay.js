/* global page, byId, svg, copy, Game */
/* exported showMatch */

const colonyInks = ["#c0301c", "#1f2a3a"];
const terrainInks = { "#": "#8c8476", "+": "#f1b7ab", "-": "#a9c6ea" };
const rowPitch = Math.sqrt(3) / 2;
const frameCount = Math.min(page.rounds, 250);

// replay is the match in the dialog: its game, the frames so far, the order of its colours, and the timer that plays them.
let replay = null;

function paintFrame({ width, height, terrain }, { piles, ants }) {
  const canvas = byId("field");
  const scale = Math.min(1000 / Math.max(width, height), 80);
  canvas.width = scale * (width + 0.5);
  canvas.height = scale * (height * rowPitch + 0.3);
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  // polygon takes the distances of its corners from a cell's middle, and their angles in sixths of a turn.
  const polygon = (at, ink, corners) => {
    const y = Math.floor(at / width);
    const middle = [(at % width) + 0.5 + (y % 2) / 2, y * rowPitch + 0.58];
    pen.beginPath();
    for (const [radius, sixths] of corners)
      pen.lineTo(
        middle[0] + radius * Math.cos((sixths * Math.PI) / 3),
        middle[1] + radius * Math.sin((sixths * Math.PI) / 3),
      );
    pen.fillStyle = ink;
    pen.fill();
  };
  const hexagon = radius => [0.5, 1.5, 2.5, 3.5, 4.5, 5.5].map(sixths => [radius, sixths]);
  const cell = hexagon(0.6);
  terrain.slice(0, -1).forEach((mark, at) => terrainInks[mark] && polygon(at, terrainInks[mark], cell));
  for (const [at, amount] of piles)
    polygon(at, `rgb(28 122 46 / ${Math.min(0.4 + Math.log2(amount) / 7, 1)})`, hexagon(0.5));
  for (const { at, colour, direction, isLaden } of ants) {
    const arrowhead = [0, 2.2, 3.8].map(sixths => [0.58, direction + sixths]);
    polygon(at, colonyInks[colour], arrowhead);
    if (isLaden) polygon(at, "#7dff6b", hexagon(0.2));
  }
}

function showFrame(index) {
  const { game, frames, order } = replay;
  const frame = frames[Math.min(index, frames.length - 1)];
  const score = colour => `${["Red", "Black"][colour]}: ${frame.food[colour]} food, ${frame.alive[colour]} ants.`;
  byId("frame").value = frames.indexOf(frame);
  byId("score").textContent = `Round ${frame.round}. ${order.map(score).join(" ")}`;
  paintFrame(game, frame);
  const top = Math.max(1, ...frames.flatMap(one => one.food));
  const across = round => (100 * round) / page.rounds;
  const line = (points, stroke) => svg("polyline", { points: points.join(" "), stroke });
  const foodOf = colour => frames.map(one => [across(one.round), 100 - (100 * one.food[colour]) / top]);
  const now = [0, 100].map(y => [across(frame.round), y]);
  byId("progress").replaceChildren(line(now, "#cfc7b6"), ...colonyInks.map((ink, colour) => line(foodOf(colour), ink)));
  byId("progress-label").textContent = `The food on each hill, from 0 to ${top}, over ${page.rounds} rounds.`;
}

// advance plays for a moment at a time, so that the page stays alive. It shows the latest frame until another is chosen.
function advance(own) {
  if (own !== replay || !byId("view").open) return;
  const { game, frames } = own;
  const until = performance.now() + 100;
  while (game.round < page.rounds && performance.now() < until) {
    const due = Math.round((frames.length * page.rounds) / frameCount);
    for (let rounds = Math.min(due - game.round, 100); rounds > 0; rounds--) game.playRound();
    if (game.round === due) frames.push(game.frame());
  }
  showFrame(own.isSteered ? Number(byId("frame").value) : frameCount);
  if (game.round < page.rounds) setTimeout(advance, 0, own);
}

function pause() {
  clearInterval(replay?.timer);
  if (replay) replay.timer = undefined;
  byId("play").textContent = "Play";
}

function play() {
  const shown = () => Number(byId("frame").value);
  if (!replay.isSteered || shown() === frameCount) showFrame(0);
  replay.isSteered = true;
  replay.timer = setInterval(() => (shown() < frameCount && byId("view").open ? showFrame(shown() + 1) : pause()), 80);
  byId("play").textContent = "Pause";
}

// shellWord names a file beside this page, wherever that now is.
function shellWord(file) {
  const folder = location.protocol === "file:" ? decodeURIComponent(location.pathname.replace(/[^/]*$/, "")) : "";
  const path = folder + file;
  if (/^\/[a-z]:\//i.test(path)) return `"${path.slice(1)}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

// showMatch names a brain first, if that plays in the match, as the list of its matches does.
function showMatch(match, first) {
  const order = match.black === first ? [1, 0] : [0, 1];
  const sideOf = colour => ({ colour, name: match[colour], food: match[`${colour}_food`], alive: match[`${colour}_alive`] });
  const [own, foe] = order.map(index => sideOf(["red", "black"][index]));
  const winner = own.food === foe.food ? "It is a draw" : `${(own.food > foe.food ? own : foe).name} won`;
  const named = (list, name) => list.find(one => one.name === name);
  const parts = [named(page.worlds, match.world), named(page.brains, match.red), named(page.brains, match.black)];
  const [hasFiles, hasTexts] = ["file", "text"].map(field => parts.every(part => part[field]));
  byId("view-name").textContent = `${own.name} (${own.colour}) against ${foe.name} on ${match.world}`;
  byId("verdict").textContent =
    `${winner}. It ended ${own.food} to ${foe.food} in food, with ${own.alive} and ${foe.alive} ants left.`;
  byId("command").textContent =
    `stumper ants run ${parts.map(part => shellWord(part.file)).join(" ")} --seed ${page.seed} --rounds ${page.rounds} --out match.gif`;
  byId("copy").textContent = "Copy";
  byId("repeat").hidden = !hasFiles;
  byId("player").hidden = !hasTexts;
  byId("unplayable").hidden = hasTexts;
  byId("unplayable").textContent = hasFiles
    ? "The tournament is too large for this page to replay this match. The command below does."
    : "This folder has no copies of the brains and worlds. The tournament's command, with this folder as --out, adds them.";
  if (!byId("view").open) byId("view").showModal();
  pause();
  replay = null;
  if (!hasTexts) return;
  const game = new Game(parts[0].text, [parts[1].text, parts[2].text], page.seed);
  replay = { game, order, frames: [game.frame()] };
  advance(replay);
}

byId("frame").max = frameCount;
byId("frame").oninput = () => {
  replay.isSteered = true;
  showFrame(Number(byId("frame").value));
};
byId("play").onclick = () => (replay.timer ? pause() : play());
byId("copy").onclick = () => copy(byId("command"), byId("copy"));
