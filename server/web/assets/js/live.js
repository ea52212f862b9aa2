// Follows the table: by a stream, or by polling where a proxy holds streams back.

import { say } from "./dom.js";
import { link, PATIENCE_MS } from "./requests.js";

/** Two of the server's heartbeats, and some slack. */
const LONGEST_SILENCE_MS = 35_000;
/** A stream that works says at once that the page is up to date, and brings a commit as its reply comes. */
const PROMPTLY_MS = 4000;
/** Between polls, and before trying again. */
const PAUSE_MS = 1000;
/** Then streaming is tried again, since the network may only have been slow. */
const POLL_FOR_MS = 300_000;

/**
 * What a screen must tell and do to be kept up to date.
 * @typedef {object} Screen
 * @property {() => { after: number } & Record<string, string | number | boolean>} place where it has got to
 * @property {Record<string, (html: string) => void>} handlers for the server's events, by name
 * @property {() => Promise<import("./requests.js").Answer>} redraw fetches it whole
 * @property {boolean} [isOverlay] a streaming program draws it out of sight, and may hold many, and its audience sees any error
 */

/** @type {Screen | undefined} */
let screen;
/** @type {EventSource | undefined} */
let source;
let timer = 0;
let pollUntil = 0;

/**
 * @param {number} delay
 * @param {() => void} step
 */
function next(delay, step) {
  clearTimeout(timer);
  timer = setTimeout(step, delay);
}

function pollInstead() {
  pollUntil = Date.now() + POLL_FOR_MS;
  say("#connection", "Reconnecting…");
  reconnect();
}

/** Follows on from wherever the screen has got to. */
export function reconnect() {
  clearTimeout(timer);
  source?.close();
  // Browsers allow six connections to a host, so a tab that is out of sight gives its one up.
  if (!screen || (document.hidden && !screen.isOverlay)) return;

  // For the same reason, an overlay holds none open.
  const once = Boolean(screen.isOverlay) || Date.now() < pollUntil;
  const stream = new EventSource(link("/live", { ...screen.place(), once }));
  source = stream;
  // Only a beat shows that nothing is held back: a buffer that fills lets some events through.
  next(once ? PATIENCE_MS : PROMPTLY_MS, pollInstead);
  for (const [name, handle] of Object.entries(screen.handlers)) stream.addEventListener(name, (event) => handle(event.data));
  let isCaughtUp = false;
  stream.addEventListener("entry", () => isCaughtUp && next(LONGEST_SILENCE_MS, reconnect));
  stream.addEventListener("beat", () => {
    isCaughtUp = true;
    say("#connection", once ? "Checking every second" : "");
    if (once) stream.close();
    next(once ? PAUSE_MS : LONGEST_SILENCE_MS, reconnect);
  });
  stream.addEventListener("end", redraw);
  stream.addEventListener("error", () => {
    stream.close();
    say("#connection", "Reconnecting…");
    next(PAUSE_MS, reconnect);
  });
}

async function redraw() {
  clearTimeout(timer);
  source?.close();
  const answer = await screen?.redraw();
  const address = new URL(location.href);
  if (screen?.isOverlay && answer?.isFinal && !answer.ok) return document.body.replaceChildren();
  // The scene has been closed, so the page goes to the seat's current one.
  if (answer?.status === 404 && address.searchParams.has("scene")) {
    address.searchParams.delete("scene");
    return location.replace(address);
  }
  // The server draws the refusal, such as that of a revoked seat, as a page.
  if (answer?.isFinal && !answer.ok) return location.reload();
  if (!answer?.ok) say("#connection", "Reconnecting…");
  next(PAUSE_MS, reconnect);
}

/**
 * A commit is known to exist, so a stream that does not bring it has stalled.
 * @param {number} revision
 */
export function expectRevision(revision) {
  const stream = source;
  setTimeout(() => source === stream && screen && screen.place().after < revision && reconnect(), PROMPTLY_MS);
}

/** @param {Screen} followed */
export function follow(followed) {
  screen = followed;
  document.addEventListener("visibilitychange", reconnect);
  window.addEventListener("online", reconnect);
  reconnect();
}
