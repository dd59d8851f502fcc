// On a touch screen, the keys that a screen offers become buttons. A tray holds every other key,
// since the soft keyboard comes up only for a field.

import { SEQUENCES } from "./keyboard.js";
import { element } from "./page.js";

/** @type {Record<string, string>} Keys as the board names them. */
const NAMED = {
  "←": SEQUENCES.ArrowLeft,
  "↑": SEQUENCES.ArrowUp,
  "↓": SEQUENCES.ArrowDown,
  "→": SEQUENCES.ArrowRight,
  Enter: SEQUENCES.Enter,
  Esc: SEQUENCES.Escape,
  Tab: SEQUENCES.Tab,
  Space: " ",
};
const TRAY = [..."1234567890QWERTYUIOPASDFGHJKL/ZXCVBNM+?!←→↑↓", "Esc", "Tab", "Space", "Enter"];
const MOST_IN_A_GROUP = 3; // more keys than this choose among things on show, which can be tapped
const MOST_IN_ONE_ROW = 3; // more are shared between two rows, where the screen is narrow

/**
 * @param {HTMLElement[]} parts
 * @param {string} className
 */
function holding(parts, className) {
  const holder = Object.assign(document.createElement("div"), { className });
  holder.append(...parts);
  return holder;
}

export class Buttons {
  #bar = element("buttons", HTMLElement);
  #tray = element("tray", HTMLElement);
  #more = element("more", HTMLButtonElement);
  #press;

  /** @param {(keys: string) => void} press */
  constructor(press) {
    this.#press = press;
    this.#tray.append(...TRAY.map((name) => this.#button(name, "")));
    this.#more.onclick = () => this.#showTray(Boolean(this.#tray.hidden));
    // A button must not take the focus from a field, and so put the keyboard away.
    for (const part of [this.#bar, this.#tray])
      part.onmousedown = (event) => event.preventDefault();
  }

  /** @param {{row: number, hints: string[][]} | null} keys Each hint is a name, a label, a key. */
  show(keys) {
    const buttons = (keys?.hints ?? []).flatMap(([name, does, key]) => {
      if (key) return /** @type {HTMLElement[]} */ ([this.#button(name, does, key)]);
      const names = name.match(/[←↑↓→]|[^\s←↑↓→]+/g) ?? [];
      const known = names.filter((each) => each in NAMED || each.length === 1);
      if (!known.length || known.length > MOST_IN_A_GROUP) return [];
      const labels = known.map((_, at) => (at === known.length - 1 ? does : ""));
      const group = known.map((each, at) => this.#button(each, labels[at]));
      return [holding(group, "group")];
    });
    const half = Math.max(MOST_IN_ONE_ROW, Math.ceil(buttons.length / 2));
    const rows = [buttons.slice(0, half), buttons.slice(half)].filter((row) => row.length);
    this.#bar.replaceChildren(...rows.map((row) => holding(row, "row")), this.#more);
    document.body.style.setProperty("--keys-row", String(keys?.row ?? 1000));
    this.#showTray(false);
  }

  /** @param {string | null} key */
  offer(key) {
    const button = element("offer", HTMLButtonElement);
    button.hidden = !key;
    button.onclick = () => this.#press(key ?? "");
  }

  /** @param {boolean} isOpen */
  #showTray(isOpen) {
    this.#tray.hidden = !isOpen;
    this.#more.ariaExpanded = String(isOpen);
  }

  /**
   * @param {string} name
   * @param {string} does
   * @param {string} key
   */
  #button(name, does, key = "") {
    const [button, cap] = [document.createElement("button"), document.createElement("kbd")];
    cap.textContent = name;
    // Notes speak of keys by their letters. The name of a longer key would only take up room.
    if (does && name.length > 1)
      button.append(does.replace(/^(?:to )?(.)/, (_, c) => c.toUpperCase()));
    else button.append(cap, does && ` ${does}`);
    button.onclick = () => this.#press(key || (NAMED[name] ?? name.toLowerCase()));
    return button;
  }
}
