// The line to the board: a WebSocket that comes back by itself, to the same table.
// What travels on it is described in ../call.py, and the signals in terminal/signals.py.

import { element } from "./page.js";

/**
 * @typedef {object} Terminal What a page gives the line.
 * @property {() => {columns: number, rows: number}} size
 * @property {() => void} open A new call has begun.
 * @property {(text: string) => void} write
 * @property {(name: string, value: any) => void} signal
 * @property {() => void} interrupted The line is down, and will be tried again.
 * @property {(why: string) => void} ended `why` is empty if the board's last words say why.
 */

const OPERATING_SYSTEM_COMMAND = /\x1b\](2|7373);([^\x1b]*)\x1b\\/;
const FRONT_PAGE = "resume"; // as a bookmark
const NORMAL_CLOSE = 1000;
const FORBIDDEN = 403;
const PROBE_EVERY = 20_000;
const PATIENCE = 8000;
const LONGEST_WAIT = 10_000;
const TITLE = document.querySelector("[property='og:site_name']")?.getAttribute("content") ?? "";

const { root = "", place = "", command = "" } = document.body.dataset;
const board = new URL(root || ".", location.href);

/** What this tab must remember if it is reloaded, or put away by a phone that needs the memory. */
function recall() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const kept = history.state;
  if (kept?.key && navigation?.type !== "navigate") return kept;
  return { key: crypto.getRandomValues(new Uint32Array(4)).join("-"), bookmark: null };
}

export class Line {
  /** @type {WebSocket | undefined} */ #socket;
  /** @type {(() => void)[]} */ #awaitingEcho = [];
  /** @type {{key: string, bookmark: string | null}} */ #tab = recall();
  #terminal;
  #isText;
  #ending = "";
  #failures = 0;
  #isOver = false;
  #timer = 0;

  /**
   * @param {Terminal} terminal
   * @param {boolean} isText Whether to ask for text mode.
   */
  constructor(terminal, isText) {
    this.#terminal = terminal;
    this.#isText = isText;
    setInterval(() => this.#probe(), PROBE_EVERY);
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /** A browser that loads a page on the chance of a visit must not be dealt a game. */
  start() {
    if ("prerendering" in document && document.prerendering) {
      document.addEventListener("prerenderingchange", () => this.#dial());
    } else this.#dial();
  }

  /** @param {string} keys */
  type(keys) {
    this.#send(new TextEncoder().encode(keys));
  }

  resize() {
    this.#send(JSON.stringify(this.#terminal.size()));
  }

  /**
   * Calls back once the board has read all that was sent before.
   * @param {() => void} callback
   */
  whenHeard(callback) {
    if (this.#send("")) this.#awaitingEcho.push(callback);
  }

  get isSettled() {
    return this.#awaitingEcho.length === 0;
  }

  /** @param {string | Uint8Array<ArrayBuffer>} message */
  #send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket?.send(message);
    return isOpen;
  }

  #dial() {
    const socket = new WebSocket(new URL("call", board).href.replace(/^http/, "ws"));
    const decoder = new TextDecoder();
    this.#socket = socket;
    this.#ending = "";
    this.#giveUpAfter(PATIENCE);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const { key, bookmark } = this.#tab;
      const asked = { key, command: bookmark ?? command, text: this.#isText };
      this.#send(JSON.stringify({ ...this.#terminal.size(), ...asked }));
      document.title = TITLE; // A link's own title says where it led, which is soon out of date.
      this.#terminal.open();
      this.#probe();
    };
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      if (data.byteLength) this.#receive(decoder.decode(data, { stream: true }));
      else this.#awaitingEcho.shift()?.();
    };
    socket.onclose = ({ code }) => this.#closed(code === NORMAL_CLOSE);
  }

  /** @param {string} output */
  #receive(output) {
    const parts = output.split(OPERATING_SYSTEM_COMMAND);
    for (let at = 0; at < parts.length; at += 3) {
      const [text, number, argument] = parts.slice(at, at + 3);
      if (text) this.#terminal.write(text);
      if (number === "2") document.title = argument ? `${argument} · ${TITLE}` : TITLE;
      else if (number) this.#obey(.../** @type {[string, any]} */ (JSON.parse(argument)));
    }
  }

  /**
   * @param {string} name
   * @param {any} value
   */
  #obey(name, value) {
    if (name === "bookmark") {
      this.#failures = 0;
      this.#tab.bookmark = value;
      history.replaceState(this.#tab, "");
    } else if (name === "ended") {
      this.#ending = value;
    } else if (name === "form") {
      const back = this.#whereabouts(this.#isText);
      this.#leaveFor(`${value}?${new URLSearchParams({ back })}`);
    } else if (name === "text") {
      if (!this.#isText) this.#leaveFor(this.#whereabouts(true));
    } else this.#terminal.signal(name, value);
  }

  /**
   * The address that this page was opened at, unless the caller has since gone to the front page.
   * @param {boolean} inText
   */
  #whereabouts(inText) {
    const parts = [inText && "text", this.#tab.bookmark !== FRONT_PAGE && place];
    return parts.filter(Boolean).join("/");
  }

  /** @param {string} address */
  #leaveFor(address) {
    this.#hangUp();
    this.#isOver = true;
    location.assign(new URL(address, board));
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.#awaitingEcho = [];
  }

  /** @param {boolean} wasMeant */
  async #closed(wasMeant) {
    this.#hangUp();
    const isFinal = this.#ending ? this.#ending !== "shutdown" : wasMeant;
    if (isFinal) return this.#end("");
    this.#terminal.interrupted();
    // The waits differ, so that a restarted board is not called by everybody at once.
    const wait = Math.min(LONGEST_WAIT, 300 * 1.6 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#dial(), wait);
    // A script is not told why a WebSocket was refused, but an ordinary request is.
    const answer = await fetch(new URL("call", board), { method: "POST" }).catch(() => null);
    if (answer?.status === FORBIDDEN) this.#end(await answer.text());
  }

  /** @param {string} why */
  #end(why) {
    this.#hangUp();
    this.#isOver = true;
    this.#terminal.ended(why);
    // Calling again is the player's choice, and then leads back to where they were.
    element("again", HTMLElement).onclick = (event) => {
      if (!this.#tab.bookmark) return;
      event.preventDefault();
      location.reload();
    };
  }

  /** @param {number} delay */
  #giveUpAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#closed(false), delay);
  }

  /** A line that died while a phone slept still looks open. */
  #probe() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.whenHeard(() => {});
    this.#giveUpAfter(PATIENCE);
  }

  #wake() {
    if (this.#socket) return this.#probe();
    if (this.#failures && !this.#isOver) this.#dial();
  }
}
