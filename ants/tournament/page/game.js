/* exported Game */

// The rules of the game, as docs/ants.md gives them, for replaying a match. A round costs a step for each ant.

const [restRounds, deadlyFoes, bodyFood] = [14, 5, 3];
const nobody = -1;

// Where each place lies, in sixths to the right of an ant's direction.
const sensedTurn = { Ahead: 0, LeftAhead: 5, RightAhead: 1 };

function readInstruction(line) {
  const [op, ...words] = line.split(" ");
  const [first, second, third] = words.map(Number);
  const made = (fields, ...next) => ({ op, turn: -1, condition: "", number: 0, ...fields, next });
  switch (op) {
    case "Sense":
      return made(
        { turn: sensedTurn[words[0]] ?? -1, condition: words[3], number: Number(words[4] ?? 0) },
        second,
        third,
      );
    case "Mark":
    case "Unmark":
    case "Flip":
      return made({ number: first }, second, op === "Flip" ? third : second);
    case "Turn":
      return made({ turn: words[0] === "Left" ? 5 : 1 }, second, second);
    case "Assert":
      return made({}, second, second);
    case "Move":
    case "PickUp":
      return made({}, first, second);
    default:
      return made({}, first, first);
  }
}

// readBrain puts in the place of each assert and trace the instruction that follows, as they take no turn.
function readBrain(text) {
  const brain = text.trim().split("\n").map(readInstruction);
  return brain.map(instruction => {
    while (instruction.op === "Assert" || instruction.op === "Trace") instruction = brain[instruction.next[0]];
    return instruction;
  });
}

class Game {
  // The texts are as Stumper writes them. Colours are 0 for red and 1 for black.
  constructor(world, brains, seed) {
    const [width, height, ...terrain] = world.trim().split(/\s+/);
    this.width = Number(width);
    this.height = Number(height);
    // One more cell stands for all the rock beyond the edge.
    this.terrain = [...terrain, "#"];
    this.food = Int32Array.from(this.terrain, mark => Number(mark) || 0);
    this.hill = Int8Array.from(this.terrain, mark => "+-".indexOf(mark));
    this.markers = brains.map(() => new Uint8Array(this.terrain.length));
    this.standing = new Int32Array(this.terrain.length).fill(nobody);
    this.neighbours = Int32Array.from({ length: 6 * terrain.length }, (_, i) =>
      this.adjacent(Math.floor(i / 6), i % 6),
    );
    this.brains = brains.map(readBrain);
    this.ants = [];
    this.hill.forEach((colour, at) => {
      if (colour === nobody) return;
      this.standing[at] = this.ants.length;
      this.ants.push({ at, colour, state: 0, direction: 0, wakes: 0, isLaden: false });
    });
    this.round = 0;
    this.random = seed;
    for (let i = 0; i < 3; i++) this.draw();
  }

  adjacent(at, direction) {
    const [x, y] = [at % this.width, Math.floor(at / this.width)];
    const odd = y % 2;
    const toX = x + [1, odd, odd - 1, -1, odd - 1, odd][direction];
    const toY = y + [0, 1, 1, 0, -1, -1][direction];
    const isInside = toX >= 0 && toX < this.width && toY >= 0 && toY < this.height;
    return isInside ? toY * this.width + toX : this.width * this.height;
  }

  draw() {
    this.random = (Math.imul(this.random, 22695477) + 1) | 0;
    return (this.random >>> 16) % 16384;
  }

  playRound() {
    this.round++;
    for (const ant of this.ants) {
      if (ant.wakes > this.round) continue;
      const instruction = this.brains[ant.colour][ant.state];
      ant.state = instruction.next[this.act(ant, instruction) ? 0 : 1];
    }
  }

  // act reports whether the ant goes on to the first of the next states.
  act(ant, instruction) {
    const { at, colour, direction } = ant;
    switch (instruction.op) {
      case "Sense": {
        const place = instruction.turn < 0 ? at : this.neighbours[6 * at + ((direction + instruction.turn) % 6)];
        return this.senses(colour, place, instruction);
      }
      case "Move":
        return this.move(ant, this.neighbours[6 * at + direction]);
      case "Flip":
        return this.draw() % instruction.number === 0;
      case "Turn":
        ant.direction = (direction + instruction.turn) % 6;
        return true;
      case "Mark":
        this.markers[colour][at] |= 1 << instruction.number;
        return true;
      case "Unmark":
        this.markers[colour][at] &= ~(1 << instruction.number);
        return true;
      case "PickUp":
        if (ant.isLaden || this.food[at] === 0) return false;
        this.food[at]--;
        ant.isLaden = true;
        return true;
      default:
        this.food[at] += Number(ant.isLaden);
        ant.isLaden = false;
        return true;
    }
  }

  colourAt(at) {
    return this.standing[at] === nobody ? nobody : this.ants[this.standing[at]].colour;
  }

  senses(own, at, { condition, number }) {
    const foe = 1 - own;
    switch (condition) {
      case "Marker":
        return (this.markers[own][at] & (1 << number)) !== 0;
      case "FoeMarker":
        return this.markers[foe][at] !== 0;
      case "Food":
        return this.food[at] > 0;
      case "Rock":
        return this.terrain[at] === "#";
      case "Home":
        return this.hill[at] === own;
      case "FoeHome":
        return this.hill[at] === foe;
      case "Friend":
        return this.colourAt(at) === own;
      case "Foe":
        return this.colourAt(at) === foe;
      default:
        return this.colourAt(at) === (condition === "FoeWithFood" ? foe : own) && this.ants[this.standing[at]].isLaden;
    }
  }

  move(ant, to) {
    if (this.terrain[to] === "#" || this.standing[to] !== nobody) return false;
    this.standing[to] = this.standing[ant.at];
    this.standing[ant.at] = nobody;
    ant.at = to;
    ant.wakes = this.round + restRounds + 1;
    this.killIfSurrounded(to);
    for (let direction = 0; direction < 6; direction++) this.killIfSurrounded(this.neighbours[6 * to + direction]);
    return true;
  }

  killIfSurrounded(at) {
    if (this.standing[at] === nobody) return;
    const ant = this.ants[this.standing[at]];
    let foes = 0;
    for (let direction = 0; direction < 6; direction++)
      if (this.colourAt(this.neighbours[6 * at + direction]) === 1 - ant.colour) foes++;
    if (foes < deadlyFoes) return;
    this.food[at] += bodyFood + Number(ant.isLaden);
    this.standing[at] = nobody;
    ant.wakes = Infinity;
  }

  // frame is a copy of all that a picture needs.
  frame() {
    const ants = this.ants.filter(ant => ant.wakes < Infinity).map(ant => ({ ...ant }));
    const piles = [];
    const food = [0, 0];
    this.food.forEach((amount, at) => {
      if (amount > 0) piles.push([at, amount]);
      if (this.hill[at] !== nobody) food[this.hill[at]] += amount;
    });
    const alive = [0, 1].map(colour => ants.filter(ant => ant.colour === colour).length);
    return { round: this.round, ants, piles, food, alive };
  }
}
