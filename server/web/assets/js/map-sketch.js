// Marks on the map that only this viewer sees: a cursor, a route, and whom a deed would touch.

import { distance, measures, parts, placeOf } from "./map-view.js";

/** @typedef {import("./map-view.js").Point} Point */

/**
 * @typedef {object} Sketch
 * @property {Point} [at] the cursor
 * @property {Point} [from] where a straight line to it begins
 * @property {string} [route] points, which take that line's place
 * @property {string[]} [touches] pieces, by key
 */

/** @type {(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Sketch} sketch takes the place of the last */
export function draw({ at, from, route, touches = [] }) {
  const marks = [];
  const points = route ?? (from && at && `${from.x},${from.y} ${at.x},${at.y}`);
  if (points) marks.push(shape("polyline", { points, class: route ? "route" : "straight" }));
  if (at) {
    const length = from && !route ? `${Math.round(distance(from, at) / 10) / 10} ${measures().unit}` : "";
    const cursor = shape("g", { class: "token" }, shape("circle", { r: "7" }), shape("text", { y: "-22" }, length));
    marks.push(shape("g", { transform: `translate(${at.x} ${at.y})` }, cursor));
  }
  parts(".sketch")[0]?.replaceChildren(...marks);
  for (const piece of parts(".piece")) {
    piece.classList.toggle("touched", touches.includes(piece.dataset.piece ?? ""));
    piece.classList.toggle("tapped", at !== undefined && distance(placeOf(piece), at) === 0);
  }
}
