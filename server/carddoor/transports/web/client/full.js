// The full screen: a terminal, made of a canvas and the few real controls that a canvas cannot be.

import { Buttons } from "./buttons.js";
import { Field } from "./field.js";
import { listenToKeys } from "./keyboard.js";
import { Line } from "./line.js";
import { element, isTouched, offerToShare } from "./page.js";
import { Pointer } from "./pointer.js";
import { Screen } from "./screen.js";

/** @param {"calling" | "on" | "interrupted" | "ended"} state The style sheet does the rest. */
function be(state) {
  document.body.dataset.state = state;
}

/** @type {Record<string, (value: any) => void>} */
const SIGNALS = {
  field: (described) => field.show(described),
  keys: (keys) => buttons.show(keys),
  offer: (key) => buttons.offer(key),
  clipping: offerToShare,
  drags: (drags) => {
    pointer.drags = Boolean(drags);
  },
  targets: (targets) => {
    pointer.targets = targets ?? [];
  },
};

function forgetSignals() {
  for (const obey of Object.values(SIGNALS)) obey(null);
}

document.body.classList.toggle("touched", isTouched);
const screen = new Screen(() => line.resize());
/** @type {Line} */
const line = new Line(
  {
    size: () => screen.size,
    open() {
      screen.grid.modes.clear();
      screen.grid.lastWords = "";
      forgetSignals();
    },
    write(output) {
      screen.write(output);
      if (screen.grid.isShowing && document.body.dataset.state !== "on") be("on");
    },
    signal: (name, value) => SIGNALS[name]?.(value),
    interrupted: () => be("interrupted"),
    ended(why) {
      const words = why || screen.grid.lastWords.replace(/[♠♥♣♦]/g, "");
      const lines = words.trim().split(/\s*\n\s*\n\s*/);
      element("farewell", HTMLElement).textContent = lines.length > 1 ? (lines.shift() ?? "") : "";
      element("why", HTMLElement).textContent = lines.join(" ");
      forgetSignals();
      be("ended");
      element("again", HTMLElement).focus();
    },
  },
  false,
);
const field = new Field(screen, line);
const buttons = new Buttons((keys) => field.press(keys));
const pointer = new Pointer(screen, (keys) => line.type(keys));
listenToKeys((keys) => field.press(keys));
line.start();
