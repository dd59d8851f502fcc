// The mouse, the wheel and fingers, reported as xterm reports a mouse.

import { element } from "./page.js";

const [LEFT, MOVED, WHEEL_UP, WHEEL_DOWN] = [0, 32, 64, 65];
const REPORTS_MOTION = 1002;
const SLOP = 10; // CSS pixels that a finger may slide during a tap
const REACH = 16; // by which a tap may miss what it was meant for

/** @typedef {{x: number, y: number}} Point */

export class Pointer {
  /** Whether a finger that moves is dragging something. Otherwise it scrolls. */
  drags = false;
  /** @type {number[][]} The column, row, width and height of all that can be clicked. */
  targets = [];
  /** @type {{id: number, start: Point, last: Point, isDown: boolean, hasMoved: boolean} | null} */
  #gesture = null;
  #canvas = element("cells", HTMLCanvasElement);
  #scrolled = 0;
  #screen;
  #type;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {(keys: string) => void} type
   */
  constructor(screen, type) {
    this.#screen = screen;
    this.#type = type;
    const canvas = this.#canvas;
    canvas.onpointerdown = (event) => this.#begin(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = (event) => this.#finish(event);
    canvas.onpointercancel = (event) => this.#finish(event);
    // A tap beside a field must not take the focus from it, and so put the keyboard away.
    canvas.onmousedown = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // As in a terminal, the mouse selects text while Shift is held.
    for (const name of /** @type {const} */ (["keydown", "keyup", "pointermove"])) {
      addEventListener(name, (event) =>
        document.body.classList.toggle("selecting", event.shiftKey),
      );
    }
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return { x: event.clientX - left - this.#screen.cell.margin, y: event.clientY - top };
  }

  /** @param {Point} point */
  #cellAt({ x, y }) {
    const { width, height } = this.#screen.cell;
    return [x / width, y / height].map((place) => Math.max(0, Math.floor(place)) + 1).join(";");
  }

  /**
   * The nearest point that is on a target, if there is one within reach.
   * @param {Point} point
   * @param {number} reach
   */
  #onTarget(point, reach) {
    const { width, height } = this.#screen.cell;
    const distance = (/** @type {Point} */ to) => Math.hypot(to.x - point.x, to.y - point.y);
    return this.targets
      .map(([x, y, columns, rows]) => ({
        x: Math.max(x * width + 1, Math.min(point.x, (x + columns) * width - 1)),
        y: Math.max(y * height + 1, Math.min(point.y, (y + rows) * height - 1)),
      }))
      .filter((nearest) => distance(nearest) <= reach)
      .sort((one, other) => distance(one) - distance(other))[0];
  }

  /**
   * @param {number} button
   * @param {Point} point
   */
  #report(button, point, isRelease = false) {
    return `\x1b[<${button};${this.#cellAt(point)}${isRelease ? "m" : "M"}`;
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    if (event.button !== LEFT || !event.isPrimary) return;
    const [start, isDown] = [this.#pointOf(event), event.pointerType === "mouse"];
    this.#gesture = { id: event.pointerId, start, last: start, isDown, hasMoved: false };
    this.#scrolled = 0;
    this.#canvas.setPointerCapture(event.pointerId);
    if (!(document.activeElement instanceof HTMLInputElement)) getSelection()?.empty();
    // What a finger means is not known until it moves or lifts.
    if (isDown) this.#type(this.#report(LEFT, start));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [gesture, point] = [this.#gesture, this.#pointOf(event)];
    this.#canvas.classList.toggle("pointing", Boolean(this.#onTarget(point, 2)));
    if (gesture?.id !== event.pointerId) return;
    const { start, last } = gesture;
    gesture.hasMoved ||= gesture.isDown || Math.hypot(point.x - start.x, point.y - start.y) > SLOP;
    if (!gesture.hasMoved) return;
    gesture.last = point;
    if (!gesture.isDown && !this.drags) return this.#scroll(last.y - point.y, point);
    if (!gesture.isDown) this.#type(this.#report(LEFT, start));
    gesture.isDown = true;
    if (this.#screen.grid.modes.has(REPORTS_MOTION) && this.#cellAt(point) !== this.#cellAt(last)) {
      this.#type(this.#report(MOVED, point));
    }
  }

  /** @param {PointerEvent} event */
  #finish(event) {
    const [gesture, isCancelled] = [this.#gesture, event.type === "pointercancel"];
    if (gesture?.id !== event.pointerId) return;
    this.#gesture = null;
    if (gesture.isDown) {
      this.#type(this.#report(LEFT, isCancelled ? gesture.start : this.#pointOf(event), true));
    } else if (!gesture.hasMoved && !isCancelled) {
      const point = this.#onTarget(gesture.start, REACH) ?? gesture.start;
      this.#type(this.#report(LEFT, point) + this.#report(LEFT, point, true));
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (event.ctrlKey) return; // which zooms
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? this.#screen.cell.height : 1);
    this.#scroll(pixels, this.#pointOf(event));
  }

  /**
   * @param {number} pixels
   * @param {Point} point
   */
  #scroll(pixels, point) {
    const step = 2 * this.#screen.cell.height;
    const steps = Math.trunc((this.#scrolled + pixels) / step);
    this.#scrolled += pixels - steps * step;
    const report = this.#report(steps < 0 ? WHEEL_UP : WHEEL_DOWN, point);
    if (steps) this.#type(report.repeat(Math.min(Math.abs(steps), 5)));
  }
}
