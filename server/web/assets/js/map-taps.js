// What a tap on the map means. It only asks: the server answers with buttons, which go through the outbox.

import { reply } from "./controls.js";
import { find } from "./dom.js";
import { draw } from "./map-sketch.js";
import { doorAt, drawing, parts, pieceAt, placeOf, snapped, typed } from "./map-view.js";
import { ask, link, shown } from "./requests.js";

/** @typedef {import("./map-view.js").Point} Point */

/** @type {string | undefined} The key of the piece that the viewer picked. */
let chosen;
let isBuilding = false;
/** @type {Point | undefined} Where the wall that is being drawn begins. */
let corner;
/** @type {import("./map-sketch.js").Sketch} */
let sketch = {};
/** Counts the questions, so that a slow answer never takes the place of a later one. */
let asked = 0;

/** @param {string} [key] */
export const pieceCalled = (key) => parts(".piece").find((piece) => piece.dataset.piece === key);

/** @param {SVGElement} piece */
export const canDrag = (piece) => !isBuilding && "own" in piece.dataset;

/** The piece that taps are for: the one picked, or the viewer's only one that has the turn, or their only one. */
export function actor() {
  const only = (/** @type {SVGElement[]} */ pieces) => (pieces.length === 1 ? pieces[0] : undefined);
  const isReferee = find("#map [data-tool=build]") !== null;
  return pieceCalled(chosen) ?? pieceCalled(`c${find("#board")?.dataset.actingAs}`) ?? only(parts(".acting[data-own]")) ?? (isReferee ? undefined : only(parts("[data-own]")));
}

/** Puts the viewer's own marks on the map, which is drawn without them. */
export function mark() {
  const current = isBuilding ? undefined : actor();
  for (const piece of parts(".piece")) piece.classList.toggle("chosen", piece === current);
  find("#map [data-tool=build]")?.setAttribute("aria-pressed", String(isBuilding));
  draw(sketch);
}

/** @param {Point} at where the cursor, or a piece that is being dragged, has got to */
export function pointTo(at) {
  const current = actor();
  sketch = { at, from: isBuilding ? corner : current && placeOf(current) };
  mark();
}

/** @param {HTMLElement | null} offer a button, whose route or victims are shown */
export function illustrate(offer) {
  sketch = { ...sketch, route: offer?.dataset.route, touches: offer?.dataset.touches?.split(" ") };
  mark();
}

/** @param {Record<string, string>} tapped */
async function inquire(tapped) {
  if (!drawing()?.hasAttribute("data-playable")) return;
  const [question, key] = [++asked, actor()?.dataset.piece];
  // The last tap's buttons must not be pressed for this one's.
  find("#reply .map-actions")?.setAttribute("inert", "");
  const answer = await ask(link("/map/tap", key ? { ...tapped, actor: key } : tapped));
  if (question !== asked) return;
  reply(shown(answer));
  illustrate(find("#reply .map-actions .deed"));
}

/** @param {SVGElement} piece */
export function choose(piece) {
  chosen = piece.dataset.piece;
}

/** @param {SVGElement} piece is picked if it is the viewer's and no foe of the actor, and is otherwise the target */
export function tapPiece(piece) {
  const current = actor();
  if ("own" in piece.dataset && (!current || current.dataset.side === piece.dataset.side)) choose(piece);
  if (actor() === piece) sketch = {};
  else pointTo(placeOf(piece));
  mark();
  return inquire({ piece: piece.dataset.piece ?? "" });
}

/** @param {string} door its id */
export function tapDoor(door) {
  sketch = {};
  mark();
  return inquire({ door });
}

/** @param {Point} at */
export function tapGround(at) {
  pointTo(at);
  if (!isBuilding) return inquire({ at: typed(at) });
  const from = corner;
  corner = from ? undefined : at;
  return inquire({ build: "true", at: typed(at), ...(from && { from: typed(from) }) });
}

/** @param {Point} point */
export async function tap(point) {
  if (!drawing()?.hasAttribute("data-playable")) return;
  const [piece, door] = isBuilding ? [] : [pieceAt(point), doorAt(point)?.dataset.door];
  if (piece) await tapPiece(piece);
  else if (door) await tapDoor(door);
  else await tapGround(snapped(point));
}

/** Forgets what was picked and asked. */
export function reset() {
  [chosen, corner, sketch] = [undefined, undefined, {}];
  asked++;
  mark();
}

export function toggleBuilding() {
  isBuilding = !isBuilding;
  reset();
  reply();
}
