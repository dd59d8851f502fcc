// The cells of the screen, and the few escape sequences that the board uses to fill them.

// A control sequence; or a character whose width terminals dispute, wrapped so that it cannot
// matter; or any other character, with its accents.
const TOKEN =
  /\x1b\[(\??)([\d;]*)([A-Za-z])|\x1b7 *\x1b8\x1b7([^\x1b]*)\x1b8\x1b\[(\d+)C|([^\x1b]\p{M}*)/gu;
const WIDE =
  /^[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;
const OTHER_SCREEN = 1049;
const GREY = 7;
const BLACK = 0;

/**
 * @typedef {object} Cell
 * @property {string} glyph Empty in each cell that a wide character spills into.
 * @property {number} ink
 * @property {number} paper
 * @property {boolean} underlined
 */

/** @type {Cell} */
const BLANK = { glyph: " ", ink: GREY, paper: BLACK, underlined: false };

export class Grid {
  /** @type {Cell[][]} */ rows = [];
  /** @type {Set<number>} The rows that have changed since they were painted. */
  damaged = new Set();
  /** @type {Set<number>} The private modes that are on, by their numbers. */
  modes = new Set();
  /** What was written outside the full screen: a goodbye, or a refusal. */
  lastWords = "";
  columns = 0;
  #x = 0;
  #y = 0;
  #pen = { ink: GREY, paper: BLACK, reversed: false, underlined: false };

  get isShowing() {
    return this.modes.has(OTHER_SCREEN);
  }

  /** @param {{columns: number, rows: number}} size */
  resize({ columns, rows }) {
    const old = this.rows;
    this.columns = columns;
    this.rows = Array.from({ length: rows }, (_, y) =>
      Array.from({ length: columns }, (_, x) => old[y]?.[x] ?? BLANK),
    );
    this.damaged = new Set(this.rows.keys());
  }

  /** @param {string} output Whole sequences only, as each message of the board's is. */
  write(output) {
    for (const [, isPrivate, numbers, final, disputed, width, plain] of output.matchAll(TOKEN)) {
      const glyph = disputed ?? plain;
      if (glyph && this.isShowing) this.#put(glyph, Number(width ?? (WIDE.test(glyph) ? 2 : 1)));
      else if (glyph) this.lastWords += glyph;
      else if (isPrivate && final === "h") this.modes.add(Number(numbers));
      else if (isPrivate) this.modes.delete(Number(numbers));
      else this.#control(final, numbers.split(";").map(Number));
    }
  }

  /**
   * @param {string} final
   * @param {number[]} numbers
   */
  #control(final, numbers) {
    const [first, second] = [numbers[0] || 1, numbers[1] || 1];
    if (final === "m") this.#recolour(numbers);
    else if (final === "H") [this.#y, this.#x] = [first - 1, second - 1];
    else if (final === "A") this.#y -= first;
    else if (final === "B") this.#y += first;
    else if (final === "C") this.#x += first;
    else if (final === "D") this.#x -= first;
    else if (final === "J") {
      for (const row of this.rows) row.fill(BLANK);
      this.damaged = new Set(this.rows.keys());
    }
  }

  /** @param {number[]} codes */
  #recolour(codes) {
    const pen = this.#pen;
    for (let at = 0; at < codes.length; at++) {
      const code = codes[at];
      const part = Math.floor(code / 10) % 2 ? "ink" : "paper";
      if (code === 0) Object.assign(pen, BLANK, { reversed: false });
      else if (code === 4) pen.underlined = true;
      else if (code === 7) pen.reversed = true;
      else if (code === 38 || code === 48) {
        at += 2;
        pen[part] = codes[at];
      } else if (code >= 30) pen[part] = (code % 10) + (code >= 90 ? 8 : 0);
    }
  }

  /**
   * @param {string} glyph
   * @param {number} columns
   */
  #put(glyph, columns) {
    const row = this.rows[this.#y];
    const { reversed, underlined } = this.#pen;
    const { ink, paper } = reversed ? { ink: this.#pen.paper, paper: this.#pen.ink } : this.#pen;
    for (let at = 0; at < columns; at++, this.#x++) {
      if (row?.[this.#x]) row[this.#x] = { glyph: at ? "" : glyph, ink, paper, underlined };
    }
    if (row) this.damaged.add(this.#y);
  }
}
