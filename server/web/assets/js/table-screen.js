// The table and its overlay: the board, the map, the feed and the history slider.

import { refill, reply, steadily } from "./controls.js";
import { find, findAll, findInput, inherited, parse, say } from "./dom.js";
import { follow, reconnect } from "./live.js";
import * as map from "./map.js";
import { landed, markSpent } from "./outbox.js";
import { ask, link, shown } from "./requests.js";

const overlay = find("[data-overlay]") !== null;
const slider = findInput("#moment");

/** The last commit heard of, which is the last one shown unless the slider is in the past. */
let head = { revision: "0", hash: "" };
/** @type {string | undefined} The revision that is shown, if it is not the present. */
let past;
/** @type {string | undefined} The same, for where the slider has been put. */
let wanted;
let isTravelling = false;
/** @type {{ actor?: string }} Whose buttons the viewer has asked for. It lasts until the turn moves on. */
let chosen = {};
/** The board is to be drawn again though nothing has been logged. */
let wantsBoard = false;

/** @param {HTMLElement} drawn an entry, or the panes */
function moveHeadTo(drawn) {
  const { revision = "0", hash = "" } = drawn.dataset;
  head = { revision, hash };
  if (slider) slider.max = revision;
  if (!isTravelling) showMoment();
}

function showMoment() {
  if (slider) slider.value = past ?? head.revision;
  say("#when", past ? `#${past}` : "now");
  find("#now")?.toggleAttribute("hidden", !past);
  document.body.classList.toggle("past", Boolean(past));
}

/** @param {HTMLElement} entry */
const noteLanding = ({ dataset }) => landed(dataset.request ?? "", Number(dataset.revision));

/** @param {string} html */
function addEntry(html) {
  const entry = /** @type {HTMLElement} */ (parse(html).firstElementChild);
  moveHeadTo(entry);
  noteLanding(entry);
  if (past) return;
  for (const undone of entry.dataset.undoes?.split(" ") ?? []) document.getElementById(`r${undone}`)?.classList.add("undone");
  if (!entry.hidden) {
    for (const earlier of findAll("#entries details[open]").slice(2)) earlier.removeAttribute("open");
  }
  find("#entries")?.prepend(entry);
  Object.assign(find("#panes")?.dataset ?? {}, head);
  if (overlay) for (const old of findAll("#entries > li").slice(20)) old.remove();
  else if (!entry.hidden) say("#spoken", entry.innerText);
}

/**
 * Touches only the rows that have changed or moved, so that a long turn order costs little more than a short one.
 * @param {HTMLElement} order
 * @param {HTMLElement} fresh
 */
function reorder(order, fresh) {
  const old = new Map(findAll("[data-figure]", order).map((row) => [row.dataset.figure, row]));
  const focused = find(":focus", order);
  const rows = findAll(":scope > li", fresh).flatMap((row) => (row.dataset.same ? (old.get(row.dataset.same) ?? []) : row));
  const wanted = new Set(rows);
  for (const row of old.values()) if (!wanted.has(row)) row.remove();
  rows.forEach((row, place) => order.children[place] === row || order.insertBefore(row, order.children[place] ?? null));
  if (focused && focused !== document.activeElement) {
    find(`[data-figure="${inherited(focused, "figure")}"] ${focused.tagName}`, order)?.focus({ preventScroll: true });
  }
}

/** @param {string} html */
function replaceBoard(html) {
  const drawn = parse(html);
  const [board, fresh] = [find("#board"), find("#board", drawn)];
  if (past || !board || !fresh) return;
  const hasTurned = fresh.dataset.turn !== board.dataset.turn;
  if (hasTurned && chosen.actor !== undefined && !wantsBoard) return actAs(undefined);
  steadily(() => {
    Object.assign(board.dataset, { actingAs: "" }, fresh.dataset);
    for (const [part, update] of /** @type {const} */ ([[".now", refill], [".under-order", refill], [".order", reorder]])) {
      const [old, drawn] = [find(part, board), find(part, fresh)];
      if (old && drawn) update(old, drawn);
    }
  });
  if (wantsBoard) find(".actor")?.scrollIntoView({ block: "nearest" });
  wantsBoard = false;
  map.redraw(find("#map", drawn));
  markSpent();
  const about = find("#reply [data-about]")?.dataset.about;
  if (about && !find(`[data-premise="${about}"]`, board)) reply();
}

/** @param {string | undefined} actor a character's id; without one, whoever has the turn */
function actAs(actor) {
  [chosen, wantsBoard] = [actor ? { actor } : {}, true];
  reconnect();
}

/** @param {string} html */
function replaceLatest(html) {
  const fresh = find("#latest", parse(html));
  if (fresh && !past) steadily(() => find("#latest")?.replaceWith(fresh));
}

/** @param {string} [at] a revision; without one, the present */
async function showPanes(at) {
  const answer = await ask(link("/panes", at ? { at } : { overlay, ...chosen }));
  const panes = find("#panes", parse(answer.html));
  if (!panes) return answer;
  past = at;
  steadily(() => find("#panes")?.replaceWith(panes));
  map.restore();
  markSpent();
  if (!at) {
    moveHeadTo(panes);
    findAll(".entry", panes).forEach(noteLanding);
  }
  return answer;
}

/**
 * Shows the table at a revision, with one request at a time however fast the slider moves.
 * @param {string} [to] without one, the present
 */
async function travel(to) {
  wanted = to;
  if (isTravelling) return;
  isTravelling = true;
  let asked;
  do {
    asked = wanted;
    const answer = await showPanes(asked);
    if (!answer.ok) reply(shown(answer));
    else if (!asked) reconnect();
  } while (asked !== wanted);
  isTravelling = false;
  showMoment();
}

const returnToNow = () => past && travel();

export function start() {
  const panes = find("[data-table] #panes");
  if (!panes) return;
  moveHeadTo(panes);
  slider?.addEventListener("input", () => travel(slider.value === slider.max ? undefined : slider.value));
  find("#now")?.addEventListener("click", returnToNow);
  document.addEventListener("click", ({ target }) => {
    const actor = target instanceof Element && target.closest("button")?.dataset.actor;
    if (actor) actAs(actor);
  });
  document.addEventListener("acted", returnToNow);
  follow({
    place() {
      const board = past ? head.revision : ((!wantsBoard && find("#board")?.dataset.drawn) || 0);
      return { after: Number(head.revision), hash: head.hash, board, overlay, ...chosen };
    },
    handlers: { entry: addEntry, board: replaceBoard, latest: replaceLatest },
    redraw: () => showPanes(),
    isOverlay: overlay,
  });
}
