// Gestures turns a pointer on the board into the points of a tool. It knows no geometry: its
// owner is told of each gesture to preview, and of each that is made.
class Gestures {
  constructor(board, { tool, preview, make, drop }) {
    Object.assign(this, { board, tool, preview, make, drop, points: [], isDragging: false, lastClick: null });
    board.onpointerdown = event => {
      if (event.button !== 0 || !event.isPrimary || tool()?.handling !== "drag") return;
      board.setPointerCapture(event.pointerId);
      this.begin(this.place(event), event.pointerType);
    };
    board.onpointermove = event => event.isPrimary && this.move(this.place(event), event.pointerType);
    board.onpointerup = event => {
      if (event.button !== 0 || !event.isPrimary) return;
      if (this.isDragging) this.finish(this.place(event), event.pointerType);
      else if (tool()?.handling === "clicks" && !this.isSecondClick(event))
        this.click(this.place(event), event.pointerType);
    };
    board.onpointercancel = () => this.reset();
    board.onpointerleave = event => event.pointerType === "mouse" && !this.points.length && drop();
  }

  place(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.board.getScreenCTM().inverse());
    return [x, -y];
  }

  // A finger is less sure than a mouse.
  reach(pointerType) {
    return (pointerType === "touch" ? 20 : 12) / this.board.getScreenCTM().a;
  }

  gesture(points, pointerType) {
    return { tool: this.tool().name, points, reach: this.reach(pointerType) };
  }

  // isSecondClick tells that of a double click, which is meant as one.
  isSecondClick({ clientX: x, clientY: y, timeStamp: time }) {
    const last = this.lastClick;
    this.lastClick = { x, y, time };
    return last !== null && time - last.time < 400 && Math.hypot(x - last.x, y - last.y) < 8;
  }

  begin(point, pointerType) {
    Object.assign(this, { isDragging: true, points: [] });
    this.move(point, pointerType);
  }

  move(point, pointerType) {
    const mostPoints = 1500;
    if (this.isDragging) {
      if (this.points.length === mostPoints) this.points = this.points.filter((_, i) => i % 2 === 0);
      this.points.push(point);
      this.preview(this.gesture([...this.points], pointerType));
    } else if (this.tool()?.handling === "clicks" && pointerType !== "touch") {
      this.preview(this.gesture([...this.points, point], pointerType));
    }
  }

  finish(point, pointerType) {
    const gesture = this.gesture([...this.points, point], pointerType);
    Object.assign(this, { isDragging: false, points: [] });
    inTurn(() => this.make(gesture, true));
  }

  // click waits its turn, so that it knows whether the last one has ended a gesture. Where the gesture began, it
  // lets go, and so does a finger's miss.
  click(point, pointerType) {
    const { tool, reach } = this.gesture([], pointerType);
    return inTurn(async () => {
      const before = this.points;
      const [first] = before;
      if (first && Math.hypot(point[0] - first[0], point[1] - first[1]) < reach / 2) return this.reset();
      const points = [...before, point];
      const letsGo = pointerType === "touch";
      const outcome = await this.make({ tool, points, reach }, letsGo);
      if (this.points !== before) return; // it was let go meanwhile
      this.points = outcome === "unfinished" ? points : outcome === "refused" && !letsGo ? before : [];
    });
  }

  reset() {
    Object.assign(this, { isDragging: false, points: [] });
    this.drop();
  }
}
