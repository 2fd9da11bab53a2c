// Which part of a map is in view. It is kept in the map's own coordinates, so the map stays in
// place however it grows. A tile is 100 units wide.

const USUAL_SCALE = 0.64;
const MOST_SCALE = 2;
// A pointer that has moved fewer pixels than this is still clicking.
const SLACK = 6;

class Camera {
  // Pixels a unit, and the point of the map at the top left of the frame.
  scale = 0;
  x = 0;
  y = 0;
  // The frame's, in pixels.
  width = 0;
  // Until someone zooms or drags, it keeps the whole map in view.
  isAutomatic = true;
  hasDragged = false;
  pointers = new Map();

  // `frame` has a new picture, or is null. `holdStill` is for a click on the map itself.
  show(frame, holdStill) {
    this.frame = frame;
    this.svg = frame?.querySelector("svg[data-pin]");
    if (!this.svg) return;
    const [column, row, left, top] = this.svg.dataset.pin.split(" ").map(Number);
    const { width, height } = this.svg.viewBox.baseVal;
    this.map = { x: column * 100 - left, y: -row * 100 - top, width, height };
    this.listen(frame);
    this.update(holdStill);
  }

  update(holdStill = false) {
    if (!this.svg || !this.frame.clientWidth) return;
    const isResized = this.width !== this.frame.clientWidth;
    this.width = this.frame.clientWidth;
    if (this.isAutomatic && (isResized || (!holdStill && !this.showsAll()))) this.fit();
    const { scale, map } = this;
    Object.assign(this.svg.style, {
      position: "absolute",
      maxWidth: "none",
      width: `${map.width * scale}px`,
      height: `${map.height * scale}px`,
      left: `${(map.x - this.x) * scale}px`,
      top: `${(map.y - this.y) * scale}px`,
    });
    // A finger scrolls the page, unless there is more of the map to see.
    this.frame.style.touchAction = this.showsAll() ? "pan-x pan-y" : "none";
  }

  // The frame's width and height, in units.
  size() {
    return [this.frame.clientWidth / this.scale, this.frame.clientHeight / this.scale];
  }

  showsAll() {
    const [{ x, y, width, height }, [across, down]] = [this.map, this.size()];
    const room = [x - this.x, y - this.y, this.x + across - x - width, this.y + down - y - height];
    return Math.min(...room) > -1;
  }

  wholeScale() {
    const { clientWidth, clientHeight } = this.frame;
    return Math.min(USUAL_SCALE, clientWidth / this.map.width, clientHeight / this.map.height);
  }

  fit() {
    this.scale = this.wholeScale();
    this.centre(this.map.x + this.map.width / 2, this.map.y + this.map.height / 2);
    this.isAutomatic = true;
  }

  centre(x, y) {
    const [across, down] = this.size();
    [this.x, this.y] = [x - across / 2, y - down / 2];
  }

  // The point of the map under a point of the screen.
  under([left, top]) {
    const box = this.frame.getBoundingClientRect();
    return [this.x + (left - box.x) / this.scale, this.y + (top - box.y) / this.scale];
  }

  // Zooms by `factor`, and brings what is at the screen's point `from` to the point `to`.
  move(factor, from, to = from) {
    const [x, y] = this.under(from);
    this.scale = Math.max(this.wholeScale(), Math.min(MOST_SCALE, this.scale * factor));
    const [[nowX, nowY], [across, down], { map }] = [this.under(to), this.size(), this];
    // The middle of the frame stays over the map, so that it cannot be lost.
    const within = (value, low, length) => Math.max(low, Math.min(low + length, value));
    this.centre(
      within(this.x + x - nowX + across / 2, map.x, map.width),
      within(this.y + y - nowY + down / 2, map.y, map.height),
    );
    this.isAutomatic = false;
    this.update();
  }

  // `how` is "in", "out" or "fit".
  zoom(how) {
    if (how !== "fit") return this.move(how === "in" ? 1.5 : 1 / 1.5, middle(this.frame));
    this.fit();
    this.update();
  }

  reveal(element) {
    if (!this.svg?.contains(element)) return;
    const [[x, y], box] = [middle(element), this.frame.getBoundingClientRect()];
    const isInView = box.left < x && x < box.right && box.top < y && y < box.bottom;
    if (!isInView) this.move(1, [x, y], middle(this.frame));
  }

  // Brings a square of the map to the middle, unless all of it is in view.
  revealSquare(column, row) {
    if (!this.svg || !this.frame.clientWidth) return;
    const [x, y, [across, down]] = [column * 100, -row * 100, this.size()];
    const room = [x - this.x, y - this.y, this.x + across - x - 100, this.y + down - y - 100];
    if (Math.min(...room) > -1) return;
    this.centre(x + 50, y + 50);
    this.update(true);
  }

  // One pointer drags, and two pinch. So does the wheel with Ctrl, which is how a touchpad pinches.
  listen(frame) {
    const { pointers } = this;
    const place = (event) => [event.clientX, event.clientY];
    const grip = () => {
      const [[ax, ay], [bx, by] = [ax, ay]] = pointers.values();
      return { at: [(ax + bx) / 2, (ay + by) / 2], spread: Math.hypot(ax - bx, ay - by) || 1 };
    };
    pointers.clear();
    frame.onpointerdown = (event) => {
      if (event.isPrimary) pointers.clear();
      if (event.button === 0) pointers.set(event.pointerId, place(event));
      this.hasDragged = false;
    };
    frame.onpointermove = (event) => {
      const last = event.buttons && pointers.get(event.pointerId);
      if (!last) return;
      if (!this.hasDragged && Math.hypot(event.clientX - last[0], event.clientY - last[1]) < SLACK) return;
      // A slip of the hand on a map that is all in view is still a click.
      if (pointers.size === 1 && this.isAutomatic && this.showsAll()) return;
      this.hasDragged = true;
      frame.setPointerCapture(event.pointerId);
      const before = grip();
      pointers.set(event.pointerId, place(event));
      this.move(grip().spread / before.spread, before.at, grip().at);
    };
    frame.onpointerup = frame.onpointercancel = (event) => pointers.delete(event.pointerId);
    frame.onpointerleave = (event) => event.pointerType === "mouse" && this.update();
    frame.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.move(Math.exp(-event.deltaY / 300), place(event));
    };
  }
}

function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}
