// Fitting the grid to the window, and painting it. A cell is a whole number of the device's pixels,
// which is what keeps cards crisp at any pixel ratio and zoom.

import { drawOwn } from "./glyphs.js";
import { Grid } from "./grid.js";
import { element, isTouched } from "./page.js";

const SMALLEST = { columns: 46, rows: 19 };
const LARGEST = { columns: 240, rows: 72 };
const VGA = [16, 124, 34, 130, 19, 127, 37, 248, 240, 203, 83, 227, 63, 207, 87, 231];

/**
 * One of xterm's 256 colours.
 * @param {number} number
 * @returns {string}
 */
export function colour(number) {
  if (number < 16) return colour(VGA[number]);
  const level = (/** @type {number} */ place) => {
    const step = Math.floor((number - 16) / place) % 6;
    return number >= 232 ? 8 + 10 * (number - 232) : step && 55 + 40 * step;
  };
  return `rgb(${level(36)} ${level(6)} ${level(1)})`;
}

const COLOURS = Array.from({ length: 256 }, (_, number) => colour(number));

export class Screen {
  grid = new Grid();
  size = SMALLEST;
  /** A cell, and the margin left of the first, in CSS pixels. */
  cell = { width: 0, height: 0, margin: 0 };
  #canvas = element("cells", HTMLCanvasElement);
  #words = element("words", HTMLElement);
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  #pixels = { width: 0, height: 0, margin: 0 };
  #isDue = false;

  /** @param {() => void} onResize Called when the number of columns or rows has changed. */
  constructor(onResize) {
    const refit = () => this.#fit() && onResize();
    const followPixelRatio = () => {
      const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      ratio.addEventListener("change", () => [refit(), followPixelRatio()], { once: true });
    };
    followPixelRatio();
    visualViewport?.addEventListener("resize", refit);
    this.#fit();
  }

  /** @param {string} output */
  write(output) {
    this.grid.write(output);
    if (!this.#isDue) requestAnimationFrame(() => this.#paint());
    this.#isDue = true;
  }

  /** Returns whether the size in cells has changed. */
  #fit() {
    // The visual viewport leaves out a soft keyboard. Pinching it must change nothing.
    const view = /** @type {VisualViewport} */ (visualViewport);
    document.body.style.height = `${view.height * view.scale}px`;
    if (view.scale === 1) scrollTo(0, 0);
    const { width, height } = element("room", HTMLElement).getBoundingClientRect();
    const ratio = devicePixelRatio;

    // The buttons of a touch screen lie over the last row, which names the same keys.
    const buttons = isTouched ? (width < 560 ? 72 : 44) : 0;
    const wanted = isTouched
      ? Math.max(8.5, Math.min(width, height) / 82)
      : Math.max(9, Math.min(width / 160, height / 90));
    const mostForHeight = Math.max(7, (height - buttons) / SMALLEST.rows / 2);
    const across = Math.floor(Math.min(wanted, width / SMALLEST.columns, mostForHeight) * ratio);
    const fitting = Math.floor(((height - buttons) * ratio) / (2 * across)) + Number(isTouched);
    const columns = Math.min(LARGEST.columns, Math.floor((width * ratio) / across));
    const rows = Math.min(LARGEST.rows, Math.max(SMALLEST.rows, fitting));

    const canvas = this.#canvas;
    canvas.width = Math.ceil(width * ratio);
    canvas.height = Math.max(Math.ceil(height * ratio), rows * 2 * across);
    canvas.style.width = `${canvas.width / ratio}px`;
    canvas.style.height = `${canvas.height / ratio}px`;
    const margin = (canvas.width - columns * across) >> 1;
    this.#pixels = { width: across, height: 2 * across, margin };
    this.cell = { width: across / ratio, height: (2 * across) / ratio, margin: margin / ratio };
    for (const [name, value] of Object.entries(this.cell)) {
      document.body.style.setProperty(`--cell-${name}`, `${value}px`);
    }

    const context = this.#context;
    context.font = `500 ${across / 0.61}px ${getComputedStyle(this.#words).fontFamily}`;
    context.textAlign = "center";
    const hasChanged = columns !== this.size.columns || rows !== this.size.rows;
    this.size = { columns, rows };
    this.grid.resize(this.size);
    this.#words.replaceChildren(...this.grid.rows.map(() => document.createElement("div")));
    this.#paint();
    return hasChanged;
  }

  /** Once the call is over the last screen stays, behind whatever the page has to say. */
  #paint() {
    const { damaged, rows, isShowing } = this.grid;
    this.#isDue = false;
    if (!isShowing) return;
    for (const y of damaged) {
      this.#paintRow(y);
      this.#words.children[y].textContent = rows[y].map((cell) => cell.glyph).join("");
    }
    damaged.clear();
  }

  /** @param {number} y */
  #paintRow(y) {
    const [context, row, { width, height, margin }] = [
      this.#context,
      this.grid.rows[y],
      this.#pixels,
    ];
    // The cells at the edges are stretched over the pixels that are left over.
    const depth = y === this.size.rows - 1 ? this.#canvas.height : height;
    context.save();
    context.beginPath();
    context.rect(0, y * height, this.#canvas.width, depth);
    context.clip();
    row.forEach(({ paper }, x) => {
      if (x && paper === row[x - 1].paper) return;
      context.fillStyle = COLOURS[paper];
      context.fillRect(x && margin + x * width, y * height, this.#canvas.width, depth);
    });
    row.forEach(({ glyph, ink, underlined }, x) => {
      if (!(glyph.trim() || underlined)) return;
      let span = width;
      while (row[x + span / width]?.glyph === "") span += width;
      context.setTransform(1, 0, 0, 1, margin + x * width, y * height);
      context.fillStyle = COLOURS[ink];
      if (underlined) context.fillRect(0, Math.round(height * 0.9), width, Math.ceil(height / 20));
      if (!drawOwn(context, glyph, width, height)) {
        context.fillText(glyph, span / 2, Math.round(height * 0.77), span * 1.1);
      }
    });
    context.restore();
  }
}
