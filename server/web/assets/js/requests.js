// Every request that the page makes: as the seat and in the scene that it was drawn for, and within a time limit.

import { make, parse } from "./dom.js";

const { path = "", seat, scene, as, callTimeout = "30000" } = document.documentElement.dataset;

/** A little longer than the server's own limit, whose refusal says more. */
export const PATIENCE_MS = Number(callTimeout) + 5000;

/** Sent by this script, and sent back by the server but not by a proxy. */
const OWN = "x-longbox-page";

/** Too many calls, the store out of reach, and out of time. */
const PASSING = [429, 503, 504];

/**
 * @typedef {object} Answer
 * @property {boolean} ok
 * @property {boolean} isFinal false if a command may or may not have landed, and a repeat may do better
 * @property {number} status 0 if the server was not heard from
 * @property {string} html
 * @property {number} revision of the commit that the request made, or 0
 * @property {string | null} [next] the page to go on to
 */

/** @type {Answer} */
const SILENCE = { ok: false, isFinal: false, status: 0, html: "", revision: 0 };

/**
 * One of this table's routes.
 * @param {string} route
 * @param {Record<string, string | number | boolean>} [query]
 */
export function link(route, query = {}) {
  const url = asSeat(path + route);
  if (scene !== undefined) url.searchParams.set("scene", scene);
  if (as !== undefined) url.searchParams.set("as", as);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
  return url;
}

/** @param {boolean} [isTyped] the feed shows a line only if someone typed it */
export const newRequestId = (isTyped = false) => (isTyped ? "typed-" : "") + crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string | URL} address */
export function asSeat(address) {
  const url = new URL(address, location.href);
  if (seat !== undefined) url.searchParams.set("seat", seat);
  return url;
}

/**
 * Never throws.
 * @param {string | URL} url
 * @param {Record<string, string> | URLSearchParams | Blob} [form] posted, if given
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function ask(url, form, signal = AbortSignal.timeout(PATIENCE_MS)) {
  const post = form && { method: "POST", body: form instanceof Blob ? form : new URLSearchParams(form) };
  try {
    const response = await fetch(asSeat(url), { ...post, headers: { [OWN]: "1" }, signal });
    const { ok, status, headers } = response;
    if (!headers.has(OWN)) return SILENCE;
    const revision = Number(headers.get("x-longbox-revision"));
    return { ok, isFinal: !PASSING.includes(status), status, html: await response.text(), revision, next: headers.get("x-longbox-next") };
  } catch {
    return SILENCE;
  }
}

/**
 * What to show for an answer, or for the lack of one.
 * @param {Answer} answer
 */
export const shown = (answer) => (answer.status ? parse(answer.html) : make("p", "refusal", "The server did not answer. Try again."));
