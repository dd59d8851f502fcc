// A real input, laid over the field that the board has drawn. That is what brings up a soft
// keyboard, and lets autocorrect, input methods, selection and pasting work as they do anywhere.

import { isTheBrowsers, SEQUENCES } from "./keyboard.js";
import { element, NO_PASSWORDS, pasted } from "./page.js";
import { colour } from "./screen.js";

const CLEAR = "\x05\x15"; // to the end of the line, then erase to its start
const THE_BOARDS_KEYS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown", "PageUp", "PageDown"];

/**
 * @typedef {object} Description
 * @property {number[]} place Its column, row and width.
 * @property {string} label
 * @property {string | null} text A secret is not sent back.
 * @property {number} longest
 * @property {boolean} selected Whether typing replaces the text.
 * @property {boolean} prose Whether it is for sentences, and not a name or a code.
 */

export class Field {
  #input = element("field", HTMLInputElement);
  /** @type {Description | null} */ #described = null;
  #sent = "";
  #isComposing = false;
  #screen;
  #line;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {import("./line.js").Line} line
   */
  constructor(screen, line) {
    this.#screen = screen;
    this.#line = line;
    const input = this.#input;
    // An iPhone brings its keyboard up only in answer to a tap.
    element("cells", HTMLElement).onclick = () => input.focus({ preventScroll: true });
    input.oninput = () => this.#edited();
    input.addEventListener("compositionstart", () => {
      this.#isComposing = true;
    });
    input.addEventListener("compositionend", () => {
      this.#isComposing = false;
    });
    input.onkeydown = (event) => {
      if (isTheBrowsers(event) || !THE_BOARDS_KEYS.includes(event.key)) return;
      event.preventDefault();
      this.press(SEQUENCES[event.key]);
    };
    input.onpaste = (event) => {
      // An input would drop the line breaks of a key, and cut a long paste short without a word.
      const text = event.clipboardData?.getData("text") ?? "";
      if (!text.trim().includes("\n") && text.length <= input.maxLength) return;
      event.preventDefault();
      this.#send(pasted(text.slice(0, 9000)));
    };
  }

  /** @param {Description | null} described */
  show(described) {
    const [input, wasHidden] = [this.#input, !this.#described];
    if (described?.label !== this.#described?.label) this.#sent = input.value = "";
    this.#described = described;
    input.hidden = !described;
    document.body.classList.toggle("typing", !input.hidden);
    if (!described) return input.blur();
    const [x, y, columns] = described.place;
    const isSecret = described.text === null;
    input.type = isSecret ? "password" : "text";
    input.ariaLabel = described.label;
    input.maxLength = described.longest;
    input.spellcheck = described.prose;
    input.autocapitalize = described.prose ? "sentences" : "none";
    input.setAttribute("autocorrect", described.prose ? "on" : "off");
    input.enterKeyHint = described.prose ? "send" : "go";
    input.readOnly = isSecret && !isSecureContext;
    input.placeholder = input.readOnly ? NO_PASSWORDS : "";
    input.style.background = colour(this.#screen.grid.rows[y]?.[x]?.paper ?? 0);
    for (const [name, value] of Object.entries({ x, y, columns })) {
      document.body.style.setProperty(`--field-${name}`, String(value));
    }
    if (wasHidden) input.focus({ preventScroll: true });
    this.#agree();
  }

  /**
   * Any key that is not an edit. While a field is open, the board may change its text in answer.
   * @param {string} keys
   */
  press(keys) {
    if (!this.#described) return this.#line.type(keys);
    if (this.#input.readOnly && keys !== SEQUENCES.Escape) return;
    if (this.#described.text === null && keys === SEQUENCES.Enter) {
      this.#sent = this.#input.value = "";
    }
    this.#isComposing = false;
    this.#send(keys);
  }

  #edited() {
    const text = this.#input.value;
    const hasGrown = text.startsWith(this.#sent) && !this.#described?.selected;
    this.#send(hasGrown ? pasted(text.slice(this.#sent.length)) : CLEAR + pasted(text));
    this.#sent = text;
  }

  /** @param {string} keys */
  #send(keys) {
    this.#line.type(keys);
    this.#line.whenHeard(() => this.#agree());
  }

  /** Takes the board's text, unless some typing has yet to reach it. */
  #agree() {
    const [input, described] = [this.#input, this.#described];
    if (typeof described?.text !== "string" || this.#isComposing || !this.#line.isSettled) return;
    if (input.value !== described.text) input.value = described.text;
    if (described.selected) input.select();
    this.#sent = described.text;
  }
}
