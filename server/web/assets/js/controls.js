// Keeps controls still under a finger. Whatever changes the layout goes through `steadily`.

import { find, findAll, inherited } from "./dom.js";

/** Longer than a double tap. */
const AFTER_PRESS_MS = 500;
/** Longer than it takes to stop a finger that is on its way. */
const AFTER_MOVE_MS = 400;
/** Longer than it takes to doubt that a tap counted, and tap again. */
const SAME_SPOT_MS = 1500;
const NUDGE_PX = 8;
/** How far from the first a second tap may land, and still be meant for the same spot. */
const SPOT_PX = 16;

const CONTROLS = ":is(.now, .under-order, #screen, #reply, #outbox) :is(button, summary, a), .order [data-line]";
/** Those that people do mean to press several times running. */
const REPEATABLE = "[data-repeatable], summary";

/** @type {Map<string, number>} The timers of the controls that have just moved, by meaning. */
const settling = new Map();
/** @type {WeakMap<Element, string>} What the server last drew in a region. */
const sources = new WeakMap();
let pressTimer = 0;
/** One change may be made of several, and the page is measured only round the whole. */
let isChanging = false;
/** @type {(control: HTMLElement) => boolean} Whether a control is where the last press would fall again. */
let isAtSpot = () => false;
/** @type {number | undefined} Runs while that spot is guarded. */
let spotTimer;

/** @param {HTMLElement} control */
function nameOf(control) {
  const { line, key } = control.dataset;
  return [control.tagName, line ?? key ?? control.getAttribute("href") ?? control.getAttribute("id") ?? inherited(control, "key") ?? control.textContent].join();
}

/**
 * Next is another button once the turn has moved, and Undo once anything is logged.
 * @param {HTMLElement} control
 */
function meaningOf(control) {
  const premise = inherited(control, "premise");
  const state = premise?.startsWith("prompt") ? "" : premise && inherited(control, premise === "log" ? "drawn" : "turn");
  return [nameOf(control), inherited(control, "key"), state].join();
}

function places() {
  const visible = findAll(CONTROLS).filter((control) => control.checkVisibility?.() ?? true);
  return new Map(visible.map((control) => [meaningOf(control), control.getBoundingClientRect()]));
}

function markSettling() {
  const isHeld = (/** @type {HTMLElement} */ control) =>
    settling.has(meaningOf(control)) || (spotTimer !== undefined && isAtSpot(control));
  const held = new Set(findAll(CONTROLS).filter(isHeld));
  for (const control of findAll(CONTROLS)) control.classList.toggle("settling", held.has(control));
}

/**
 * @param {HTMLElement} control
 * @param {MouseEvent} click
 */
function isUnder(control, { detail, clientX: x, clientY: y }) {
  // A click that comes from a key has no place: the next would go to whatever has the focus.
  if (detail === 0) return control === document.activeElement;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return x > left - SPOT_PX && x < right + SPOT_PX && y > top - SPOT_PX && y < bottom + SPOT_PX;
}

/**
 * For a while, whatever is or comes under a click takes no other.
 * @param {HTMLElement} pressed
 * @param {MouseEvent} click
 */
function guardSpot(pressed, click) {
  const repeatable = pressed.matches(REPEATABLE) ? nameOf(pressed) : undefined;
  isAtSpot = (control) => isUnder(control, click) && nameOf(control) !== repeatable;
  renewSpotGuard();
}

/** Starts the guard's time afresh, since someone kept waiting may tap again just as the answer comes. */
export function renewSpotGuard() {
  clearTimeout(spotTimer);
  spotTimer = setTimeout(() => {
    spotTimer = undefined;
    markSettling();
  }, SAME_SPOT_MS);
  markSettling();
}

/**
 * Makes a change. A control that it moves or brings in takes no tap for a moment; the rest stay usable.
 * @param {() => void} change
 */
export function steadily(change) {
  if (isChanging) return change();
  const before = places();
  isChanging = true;
  try {
    change();
  } finally {
    isChanging = false;
  }
  const moved = [...places()].flatMap(([meaning, now]) => {
    const then = before.get(meaning);
    return then && Math.hypot(now.x - then.x, now.y - then.y) <= NUDGE_PX ? [] : [meaning];
  });
  const timer = setTimeout(() => {
    for (const meaning of moved) if (settling.get(meaning) === timer) settling.delete(meaning);
    markSettling();
  }, AFTER_MOVE_MS);
  for (const meaning of moved) settling.set(meaning, timer);
  markSettling();
}

/**
 * Whether a press of this control counts. If so, the next has to wait. The style sheet stops taps, and
 * this stops keys too.
 * @param {HTMLElement} control
 * @param {MouseEvent} click
 */
export function takePress(control, click) {
  if (control.closest(".settling, .pressed")) return false;
  guardSpot(control, click);
  document.body.classList.add("pressed");
  clearTimeout(pressTimer);
  pressTimer = setTimeout(() => document.body.classList.remove("pressed"), AFTER_PRESS_MS);
  return true;
}

/**
 * Gives a region the contents and data of a fresh one, and keeps the viewer's place: what they had open,
 * what they had typed, and the focus.
 * @param {HTMLElement} region
 * @param {HTMLElement} fresh
 */
export function refill(region, fresh) {
  steadily(() => {
    Object.assign(region.dataset, fresh.dataset);
    // A click is lost if its button is replaced between down and up.
    if (sources.get(region) === fresh.innerHTML) return;
    sources.set(region, fresh.innerHTML);

    const kept = new Map(findAll("[data-key]", region).map((old) => [old.dataset.key, old]));
    const focused = find(":focus", region);
    const focusedName = focused && nameOf(focused);
    region.replaceChildren(...fresh.childNodes);
    for (const part of findAll("[data-key]", region)) {
      const old = kept.get(part.dataset.key);
      if (old instanceof HTMLInputElement) part.replaceWith(old);
      else if (old instanceof HTMLSelectElement && part instanceof HTMLSelectElement) part.value = [...part.options].some((it) => it.value === old.value) ? old.value : part.value;
      else if (old?.hasAttribute("open")) part.setAttribute("open", "");
      else if (old?.hasAttribute("data-touched")) {
        part.replaceWith(old);
        // The form may be out of date, so the region is no longer as the server drew it.
        sources.delete(region);
      }
    }
    if (!focused) return;
    if (focused.isConnected) return focused.focus({ preventScroll: true });
    const same = findAll("button, summary, a, input, select, textarea", region).find((control) => nameOf(control) === focusedName);
    (same ?? find(".deed", region))?.focus({ preventScroll: true });
  });
}

/** @param {...Node} content none clears it */
export function reply(...content) {
  steadily(() => find("#reply")?.replaceChildren(...content));
  find("#reply")?.scrollTo(0, 0);
}

export function start() {
  document.addEventListener("click", (event) => {
    const summary = event.target instanceof Element && event.target.closest("summary.deed, .more > summary");
    if (!(summary instanceof HTMLElement)) return;
    event.preventDefault();
    guardSpot(summary, event);
    steadily(() => {
      if (summary.parentElement?.toggleAttribute("open") && summary.closest("#screen")) summary.parentElement.scrollIntoView({ block: "nearest" });
    });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") reply();
    // A key that is held down is one press.
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  const dismiss = find("#dismiss");
  dismiss?.addEventListener("click", (event) => {
    guardSpot(dismiss, event);
    reply();
  });
}
