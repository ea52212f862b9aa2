// Fingers and the mouse on the map: a tap, a drag of a piece or of the ground, a pinch, and the wheel.

import { find } from "./dom.js";
import { canDrag, choose, pointTo, reset, tap, tapGround } from "./map-taps.js";
import { distance, pan, pieceAt, pointAt, snapped, zoomBy } from "./map-view.js";

/** @typedef {import("./map-view.js").Point} Point */

/** How far a finger may slip, and still be tapping. */
const SLIP_PX = 8;
const WHEEL_PX_TO_DOUBLE = 400;

/** @type {Map<number, Point>} Where on the screen each finger is. */
const fingers = new Map();
/** @type {{ start: Point, piece?: SVGElement, hasMoved: boolean } | undefined} What the first is doing. */
let gesture;

/** @type {(event: MouseEvent) => Point} */
const onScreen = ({ clientX: x, clientY: y }) => ({ x, y });

/** @type {(event: Event) => boolean} */
const isOnMap = ({ target }) => target instanceof Element && target.closest("#map svg") !== null;

/** @param {PointerEvent} event */
function down(event) {
  if (!isOnMap(event) || event.button !== 0) return;
  if (event.isPrimary) fingers.clear();
  // The pane outlasts its drawing, which a commit may replace in mid-drag.
  find("#map")?.setPointerCapture(event.pointerId);
  const start = onScreen(event);
  fingers.set(event.pointerId, start);
  const piece = pieceAt(pointAt(start));
  const isPinch = fingers.size > 1;
  gesture = { start, piece: !isPinch && piece && canDrag(piece) ? piece : undefined, hasMoved: isPinch };
}

/** @param {PointerEvent} event */
function move(event) {
  const [last, now] = [fingers.get(event.pointerId), onScreen(event)];
  if (!last || !gesture) return;
  gesture.hasMoved ||= distance(gesture.start, now) > SLIP_PX;
  if (!gesture.hasMoved) return;
  fingers.set(event.pointerId, now);
  const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
  if (other) {
    zoomBy(distance(other, now) / Math.max(distance(other, last), 1), pointAt(other));
  } else if (gesture.piece) {
    choose(gesture.piece);
    pointTo(snapped(pointAt(now)));
  } else {
    pan(last, now);
  }
}

/** @param {PointerEvent} event */
function up(event) {
  if (!fingers.delete(event.pointerId) || !gesture) return;
  const at = pointAt(onScreen(event));
  if (event.type === "pointercancel") reset();
  else if (!gesture.hasMoved) void tap(at);
  else if (gesture.piece) void tapGround(snapped(at));
}

/** @param {WheelEvent} event */
function wheel(event) {
  if (!isOnMap(event)) return;
  event.preventDefault();
  zoomBy(2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE), pointAt(onScreen(event)));
}

/** @param {HTMLElement} table holds the map, however often that is drawn afresh */
export function listen(table) {
  table.addEventListener("pointerdown", down);
  table.addEventListener("pointermove", move);
  table.addEventListener("pointerup", up);
  table.addEventListener("pointercancel", up);
  table.addEventListener("wheel", wheel, { passive: false });
}
