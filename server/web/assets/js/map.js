// The map's pane: keeping it as the viewer left it, its buttons, and the keyboard.

import { refill } from "./controls.js";
import { find, say } from "./dom.js";
import { listen } from "./map-pointer.js";
import { actor, choose, illustrate, mark, pieceCalled, pointTo, reset, tap, tapDoor, tapPiece, toggleBuilding } from "./map-taps.js";
import { drawing, fit, measures, pieceAt, placeOf, reveal, show, snapped, typed, zoomBy } from "./map-view.js";

const ZOOM_STEP = 1.5;

/** @type {Record<string, () => void>} */
const TOOLS = { in: () => zoomBy(ZOOM_STEP), out: () => zoomBy(1 / ZOOM_STEP), fit, build: toggleBuilding };
/** @type {Record<string, string>} */
const TOOL_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const resizes = new ResizeObserver(show);
/** @type {import("./map-view.js").Point | undefined} The keyboard's. */
let cursor;
/** The focus was sent from the map to the buttons, and goes back when they do. */
let hasLentFocus = false;

/** Gives a map that has just been drawn the viewer's view and marks. */
export function restore() {
  const svg = drawing();
  resizes.disconnect();
  if (!svg) return;
  resizes.observe(svg);
  svg.tabIndex = 0;
  svg.setAttribute("aria-describedby", "map-keys");
  svg.style.setProperty("--shape", `${measures().width} / ${measures().depth}`);
  show();
  mark();
}

/** @param {HTMLElement | null} fresh the pane, as the server has drawn it again */
export function redraw(fresh) {
  const pane = find("#map");
  if (!pane || !fresh) return;
  const hadFocus = document.activeElement === drawing();
  refill(pane, fresh);
  restore();
  if (hadFocus) drawing()?.focus({ preventScroll: true });
}

/** @param {Promise<void>} asking */
async function focusAnswer(asking) {
  await asking;
  // A tap that only begins something leaves the focus on the map, for the next.
  const first = find("#reply .map-actions:not(:has(.next-tap)) button");
  hasLentFocus = first !== null;
  first?.focus();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.key === "Escape") reset();
  if (event.target !== drawing() || event.ctrlKey || event.metaKey || event.altKey) return;
  const { width, depth, square } = measures();
  const current = actor();
  const at = cursor ?? (current ? placeOf(current) : snapped({ x: width / 2, y: depth / 2 }));
  const [arrow, tool] = [ARROWS[event.key], TOOL_KEYS[event.key]];
  if (arrow) {
    const step = event.shiftKey ? square / 2 : square;
    cursor = snapped({ x: at.x + arrow[0] * step, y: at.y + arrow[1] * step });
    reveal(cursor);
    pointTo(cursor);
    say("#spoken", `${typed(cursor)} ${pieceAt(cursor)?.dataset.name ?? ""}`);
  } else if (tool) TOOLS[tool]();
  else if (event.key === "Enter" && !event.repeat) void focusAnswer(tap(at));
  else return;
  event.preventDefault();
}

/** @param {MouseEvent} event */
function pressButton({ target }) {
  const button = target instanceof Element ? target.closest("button") : null;
  const { tool, tapPiece: tapped, tapDoor: door, choose: picked } = button?.dataset ?? {};
  const piece = pieceCalled(tapped ?? picked);
  if (piece && picked) choose(piece);
  if (piece) void focusAnswer(tapPiece(piece));
  else if (door) void focusAnswer(tapDoor(door));
  else if (tool) TOOLS[tool]();
}

/** @param {Event} event */
function considerOffer({ target }) {
  const offer = target instanceof Element && target.closest(".map-actions .deed");
  if (offer instanceof HTMLElement) illustrate(offer);
}

/** @param {HTMLElement} answers where the buttons for a tap go. When they are pressed or closed, the tap is over. */
function watch(answers) {
  new MutationObserver((changes) => {
    const had = changes.some(({ removedNodes }) => [...removedNodes].some((node) => node instanceof Element && node.matches(".map-actions")));
    if (!had || find(".map-actions", answers)) return;
    reset();
    if (hasLentFocus && document.activeElement === document.body) drawing()?.focus({ preventScroll: true });
    [cursor, hasLentFocus] = [undefined, false];
  }).observe(answers, { childList: true });
  answers.addEventListener("pointerover", considerOffer);
  answers.addEventListener("focusin", considerOffer);
}

export function start() {
  const [table, answers] = [find("[data-table]"), find("#reply")];
  restore();
  if (!table || !answers) return;
  listen(table);
  watch(answers);
  document.addEventListener("keydown", pressKey);
  document.addEventListener("click", pressButton);
}
