// Gestures turns a pointer on the board into the points of a tool. It knows no geometry: its
// owner is told of each gesture to preview, and of each that is made.
class Gestures {
  constructor(board, { tool, preview, make, drop }) {
    Object.assign(this, { board, tool, preview, make, drop, points: [], isDragging: false });
    board.onpointerdown = event => this.press(event);
    board.onpointermove = event => this.move(event);
    board.onpointerup = event => this.release(event);
    board.onpointercancel = () => this.reset();
    board.onpointerleave = event => event.pointerType === "mouse" && !this.points.length && drop();
  }

  place(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.board.getScreenCTM().inverse());
    return [x, -y];
  }

  // A finger is less sure than a mouse.
  gesture(event, points) {
    const pixels = event.pointerType === "touch" ? 20 : 12;
    return { tool: this.tool().name, points, reach: pixels / this.board.getScreenCTM().a };
  }

  press(event) {
    if (event.button !== 0 || !event.isPrimary || this.tool()?.handling !== "drag") return;
    this.board.setPointerCapture(event.pointerId);
    Object.assign(this, { isDragging: true, points: [] });
    this.move(event);
  }

  move(event) {
    const mostPoints = 1500;
    if (!event.isPrimary) return;
    if (this.isDragging) {
      if (this.points.length === mostPoints) this.points = this.points.filter((_, i) => i % 2 === 0);
      this.points.push(this.place(event));
      this.preview(this.gesture(event, [...this.points]));
    } else if (this.tool()?.handling === "clicks") {
      this.preview(this.gesture(event, [...this.points, this.place(event)]));
    }
  }

  // A click counts at once, so that a quick second one need not wait for the server.
  async release(event) {
    if (event.button !== 0 || !event.isPrimary || (!this.isDragging && this.tool()?.handling !== "clicks")) return;
    const before = this.isDragging ? [] : this.points;
    const points = [...this.points, this.place(event)];
    this.points = this.isDragging ? [] : points;
    this.isDragging = false;
    const outcome = await this.make(this.gesture(event, points));
    if (this.points === points && outcome !== "unfinished") this.points = outcome === "refused" ? before : [];
  }

  reset() {
    Object.assign(this, { isDragging: false, points: [] });
    this.drop();
  }
}
