// Text mode as an ordinary page: what the board says goes into a live region, and its question
// becomes the label of a field.

import { Line } from "./line.js";
import { element, NO_PASSWORDS, offerToShare, pasted } from "./page.js";

const MOST_LINES = 1000;

const [said, label] = [element("said", HTMLElement), element("question", HTMLLabelElement)];
const [form, input] = [element("answering", HTMLFormElement), element("answer", HTMLInputElement)];
let question = ""; // whatever follows the last line break

/**
 * @param {string} text
 * @param {string} kind
 */
function say(text, kind = "") {
  const paragraph = document.createElement("p");
  paragraph.textContent = text;
  paragraph.className = kind;
  // A screen reader has already spoken what its user typed.
  if (kind === "answered") paragraph.ariaLive = "off";
  said.append(paragraph);
  if (said.childElementCount > MOST_LINES) said.firstElementChild?.remove();
}

/** @type {Line} */
const line = new Line(
  {
    size: () => ({ columns: 80, rows: 24 }),
    open() {
      question = "";
      document.body.dataset.state = "on";
    },
    write(output) {
      // The board ends an open question's line before it says more, and then asks again.
      const lines = (output.startsWith("\n") ? output : question + output).split("\n");
      question = lines.pop() ?? "";
      for (const each of lines.filter(Boolean)) say(each);
      if (question) label.textContent = question;
      form.scrollIntoView({ block: "end" });
    },
    signal(name, value) {
      if (name === "clipping") offerToShare(value);
      if (name !== "secret") return;
      input.type = value ? "password" : "text";
      input.readOnly = value && !isSecureContext;
      if (input.readOnly) say(NO_PASSWORDS);
    },
    interrupted() {
      if (document.body.dataset.state !== "interrupted") say("The line is down. Reconnecting.");
      document.body.dataset.state = "interrupted";
    },
    ended(why) {
      if (why) say(why);
      document.body.dataset.state = "ended";
      element("again", HTMLElement).focus();
    },
  },
  true,
);

form.onsubmit = (event) => {
  event.preventDefault();
  say(`${label.textContent}${input.type === "password" ? "" : input.value}`, "answered");
  line.type(`${pasted(input.value)}\r`);
  input.value = "";
  offerToShare(null);
};
line.start();
