// Which part of the map is in view, and what is where on it. Lengths are the map's hundredths of a unit.

/** @typedef {{ x: number, y: number }} Point */

/** The most that a square may be enlarged to. */
const LARGEST_SQUARE_PX = 160;
/** Any smaller, and neighbours' names run together. */
const NAMED_SQUARE_PX = 36;
/** A token is drawn for a square of this size, and scaled with the map only within these bounds. */
const TOKEN = { squarePx: 30, least: 0.75, most: 1.4 };
/** How far from a piece's middle, or from a door, a tap still means it. */
const REACH_PX = { piece: 13, door: 8 };

/** @type {{ centre: Point, zoom: number } | undefined} Kept while the map is drawn afresh. Without one, it all fits. */
let view;

export const drawing = () => /** @type {SVGSVGElement | null} */ (document.querySelector("#map svg"));

/** @param {string} selector */
export const parts = (selector) => /** @type {SVGElement[]} */ ([...(drawing()?.querySelectorAll(selector) ?? [])]);

export function measures() {
  const { width, depth, square, unit = "" } = drawing()?.dataset ?? {};
  return { width: Number(width), depth: Number(depth), square: Number(square), unit };
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @type {(point: Point) => string} As a line takes it. */
export const typed = ({ x, y }) => `${x / 100},${y / 100}`;

/** @type {(piece: SVGElement) => Point} */
export const placeOf = ({ dataset }) => ({ x: Number(dataset.x), y: Number(dataset.y) });

/** The view, with the length that a pixel stands for, and that of the map when it all fits. */
function frame() {
  const { width, depth, square } = measures();
  const box = drawing()?.getBoundingClientRect() ?? new DOMRect();
  const fitted = Math.max((width + square) / Math.max(box.width, 1), (depth + square) / Math.max(box.height, 1));
  const { centre, zoom } = view ?? { centre: { x: width / 2, y: depth / 2 }, zoom: 1 };
  const pixel = fitted / zoom;
  return { box, centre, zoom, fitted, pixel, token: clamp(square / TOKEN.squarePx, pixel * TOKEN.least, pixel * TOKEN.most) };
}

/** Gives the drawing the view. */
export function show() {
  const svg = drawing();
  if (!svg) return;
  const { box, centre, pixel, token } = frame();
  const [across, down] = [box.width * pixel, box.height * pixel];
  svg.setAttribute("viewBox", `${centre.x - across / 2} ${centre.y - down / 2} ${across} ${down}`);
  svg.style.setProperty("--token", String(token));
  svg.classList.toggle("crowded", measures().square / pixel < NAMED_SQUARE_PX);
}

/** @type {(centre: Point, zoom: number) => void} */
function look({ x, y }, zoom) {
  const { width, depth } = measures();
  view = { centre: { x: clamp(x, 0, width), y: clamp(y, 0, depth) }, zoom };
  show();
}

export function fit() {
  view = undefined;
  show();
}

/** @param {Point} onScreen */
export function pointAt({ x, y }) {
  const { box, centre, pixel } = frame();
  return { x: centre.x + (x - box.x - box.width / 2) * pixel, y: centre.y + (y - box.y - box.height / 2) * pixel };
}

/** @type {(from: Point, to: Point) => void} Slides the map along with a finger. */
export function pan(from, to) {
  const { centre, zoom, pixel } = frame();
  look({ x: centre.x - (to.x - from.x) * pixel, y: centre.y - (to.y - from.y) * pixel }, zoom);
}

/**
 * @param {number} factor
 * @param {Point} [about] the point of the map that stays still
 */
export function zoomBy(factor, about) {
  const { centre, zoom, fitted } = frame();
  const next = clamp(zoom * factor, 1, (fitted * LARGEST_SQUARE_PX) / measures().square);
  const [{ x, y }, kept] = [about ?? centre, zoom / next];
  look({ x: x + (centre.x - x) * kept, y: y + (centre.y - y) * kept }, next);
}

/** @param {Point} point is brought into view */
export function reveal(point) {
  const { box, centre, zoom, pixel } = frame();
  if (Math.abs(point.x - centre.x) > (box.width * pixel) / 2 || Math.abs(point.y - centre.y) > (box.height * pixel) / 2) look(point, zoom);
}

/**
 * The nearest corner, middle or half side of a square.
 * @param {Point} point
 */
export function snapped({ x, y }) {
  const { width, depth, square } = measures();
  const snap = (/** @type {number} */ length) => Math.round(length / (square / 2)) * (square / 2);
  return { x: clamp(snap(x), 0, width), y: clamp(snap(y), 0, depth) };
}

/**
 * Of pieces that share a point, the one on top.
 * @param {Point} point
 */
export function pieceAt(point) {
  const off = (/** @type {SVGElement} */ piece) => distance(placeOf(piece), point);
  const reach = REACH_PX.piece * frame().token;
  return parts(".piece").filter((piece) => off(piece) <= reach).sort((one, other) => off(other) - off(one)).at(-1);
}

/** @param {Point} point */
export function doorAt(point) {
  const reach = REACH_PX.door * frame().pixel;
  return parts(".door").find((door) => {
    const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = ["x1", "y1", "x2", "y2"].map((name) => Number(door.getAttribute(name)));
    const [dx, dy] = [x2 - x1, y2 - y1];
    const along = clamp(((point.x - x1) * dx + (point.y - y1) * dy) / (dx * dx + dy * dy), 0, 1);
    return distance(point, { x: x1 + along * dx, y: y1 + along * dy }) <= reach;
  });
}
