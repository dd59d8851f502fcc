// Keys as a terminal sends them. Whatever is pressed with Ctrl, Alt or Command is the browser's.

import { pasted } from "./page.js";

/** @type {Record<string, string>} */
export const SEQUENCES = {
  Enter: "\r",
  // A bare ESC would keep the board waiting, in case it began a longer sequence.
  Escape: "\x1b[27u",
  Tab: "\t",
  Backspace: "\x7f",
  Delete: "\x1b[3~",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
  Home: "\x1b[H",
  End: "\x1b[F",
  PageUp: "\x1b[5~",
  PageDown: "\x1b[6~",
};

/**
 * Shift-Tab is left alone too, so that the keyboard can reach the page's links and buttons.
 * @param {KeyboardEvent} event
 */
export function isTheBrowsers(event) {
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  return (
    (isModified && !event.getModifierState("AltGraph")) ||
    event.isComposing ||
    (event.shiftKey && event.key === "Tab")
  );
}

/**
 * Passes on the keys that no field, link or button of the page has a use for.
 * @param {(keys: string) => void} type
 */
export function listenToKeys(type) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isOnAControl = target !== document.body && ["Enter", " ", "Tab"].includes(key);
    if (isTheBrowsers(event) || isOnAControl || target instanceof HTMLInputElement) return;
    const keys = [...key].length === 1 ? key : SEQUENCES[key];
    if (!keys) return;
    event.preventDefault();
    type(keys);
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof HTMLInputElement) return;
    type(pasted(clipboardData?.getData("text").slice(0, 8000) ?? ""));
  });
}
