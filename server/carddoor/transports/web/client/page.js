// What the full screen and text mode both need of the page around them.

/** Whether a finger is the main pointer, and there is probably no keyboard. */
export const isTouched = matchMedia("(pointer: coarse)").matches;

export const NO_PASSWORDS =
  "A password is never sent over plain HTTP. The sysop must put this board behind HTTPS.";

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${id}`);
}

/**
 * A paste is one key, which only a field takes, so it can never be played as moves.
 * @param {string} text
 */
export function pasted(text) {
  return `\x1b[200~${text.replace(/[\x00-\x08\x0b-\x1f]/g, "")}\x1b[201~`;
}

/**
 * Shows the page's panel for sharing, with a button that opens a phone's share sheet or copies.
 * @param {string | null} text Without any, the panel is put away.
 */
export function offerToShare(text) {
  const [lines, button] = [element("lines", HTMLElement), element("share", HTMLButtonElement)];
  const hasSheet = isTouched && "share" in navigator;
  element("sharing", HTMLElement).hidden = !text;
  lines.textContent = text;
  button.textContent = hasSheet ? "Share" : "Copy";
  button.onclick = async () => {
    if (hasSheet) return navigator.share({ text: text ?? "" }).catch(() => {});
    // Plain HTTP has no navigator.clipboard, and this way works everywhere.
    getSelection()?.selectAllChildren(lines);
    button.textContent = document.execCommand("copy") ? "Copied" : "Copy the selected lines";
  };
}
