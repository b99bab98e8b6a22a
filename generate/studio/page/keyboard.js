/* global svg */
/* exported Cursor */

const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

// Cursor works the board by keyboard, through its Gestures. Its places have y upwards.
class Cursor {
  constructor(board, gestures, viewOf) {
    Object.assign(this, { board, gestures, viewOf, at: null });
    this.mark = svg("circle", { id: "cursor" });
    board.onkeydown = event => this.onKey(event);
    board.onfocus = () => this.draw();
  }

  // settle keeps the cursor on the board, and in the middle of a cell if that has cells.
  settle() {
    const { board, stops, pitch } = this.viewOf();
    const [x, y, width, height] = board.box;
    const [across, up] = this.at ?? stops[0] ?? [x, y];
    const place = (value, low, length) => {
      const within = Math.min(Math.max(value - low, pitch / 2), length - pitch / 2);
      return low + (pitch ? (Math.floor(within / pitch) + 0.5) * pitch : within);
    };
    this.at = [place(across, x, width), place(up, y, height)];
  }

  draw() {
    if (!this.viewOf()) return;
    this.settle();
    const radius = 12 / this.board.getScreenCTM().a;
    for (const [name, value] of Object.entries({ cx: this.at[0], cy: -this.at[1], r: radius }))
      this.mark.setAttribute(name, value);
    this.board.append(this.mark);
  }

  // nextStop prefers those that lie straight ahead.
  nextStop([dx, dy]) {
    const ahead = ([x, y]) => (x - this.at[0]) * dx + (y - this.at[1]) * dy;
    const cost = ([x, y]) => ahead([x, y]) + 2 * Math.abs((x - this.at[0]) * dy - (y - this.at[1]) * dx);
    const stops = this.viewOf().stops.filter(stop => ahead(stop) > 1e-6);
    return stops.sort((a, b) => cost(a) - cost(b))[0] ?? this.at;
  }

  move(way, isFine) {
    const { board, stops, pitch } = this.viewOf();
    const step = pitch || Math.max(board.box[2], board.box[3]) / (isFine ? 160 : 40);
    const jumps = stops.length > 0 && !isFine && !this.gestures.isDragging;
    this.at = jumps ? this.nextStop(way) : this.at.map((value, axis) => value + step * way[axis]);
    this.draw();
    this.gestures.move(this.at);
  }

  // Enter is a click. Space holds the button down, until it or Enter is pressed again.
  press(holds) {
    const { gestures, at } = this;
    if (gestures.tool().handling === "clicks") gestures.click(at);
    else if (holds && !gestures.isDragging) gestures.begin(at);
    else gestures.finish(at);
  }

  onKey(event) {
    if (!this.viewOf() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrows[event.key]) this.move(arrows[event.key], event.shiftKey);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) this.press(event.key === " ");
    event.preventDefault();
  }
}
