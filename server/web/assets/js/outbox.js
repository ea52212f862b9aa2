// Sends lines, typed or pressed: one at a time, in order, and each with one id until it has an answer.

import { refill, renewSpotGuard, reply, steadily, takePress } from "./controls.js";
import { find, findAll, findInput, inherited, make, parse } from "./dom.js";
import { expectRevision } from "./live.js";
import { ask, link, newRequestId, PATIENCE_MS } from "./requests.js";

const TRIES = 3;
const RETRY_MS = 1000;
/** A line that is answered sooner is never listed. */
const SLOW_MS = 500;

/**
 * @typedef {object} Line
 * @property {string} line
 * @property {string} [arguments] filled in to finish it
 * @property {string} [drawn] the revision that its button was drawn for
 * @property {string} [premise] what must not have changed since
 * @property {string} [label] what its button says
 *
 * @typedef {object} Letter
 * @property {string} id
 * @property {Line} form
 * @property {boolean} wasSent so it may have landed
 * @property {boolean} [hasLanded]
 * @property {boolean} isListed
 * @property {AbortController} [stop] while it is being sent
 */

/** @type {Letter[]} The first is being sent. */
let queue = [];
/** @type {Letter[]} Those that got no answer, and those that were behind them. They wait for the viewer. */
let setAside = [];
/** @type {Map<string, number>} A button is spent if it was drawn before the commit that its line last made. */
const landedAt = new Map();

/** @param {Line} form */
const textOf = (form) => `${form.line} ${form.arguments?.replaceAll("\n", " ") ?? ""}`.trim();

/**
 * A line that is still without an answer keeps its id, however it is sent again.
 * @param {Line} form
 */
function send(form) {
  const earlier = setAside.find((letter) => textOf(letter.form) === textOf(form));
  const id = newRequestId(form.drawn === undefined);
  const letter = Object.assign(earlier ?? { id, wasSent: false, isListed: false }, { form });
  setAside = setAside.filter((other) => other !== letter);
  queue.push(letter);
  setTimeout(() => {
    letter.isListed = true;
    draw();
  }, SLOW_MS);
  if (queue.length === 1) {
    reply();
    void sendAll();
  }
  draw();
}

async function sendAll() {
  for (let letter; (letter = queue[0]); ) {
    const answer = await deliver(letter);
    if (answer.revision) landed(letter.id, answer.revision);
    if (letter.hasLanded || answer.isFinal) {
      queue.shift();
    } else {
      // What came after may depend on it.
      setAside.push(...queue.filter((one) => !one.hasLanded));
      queue = [];
    }
    if (!letter.hasLanded) {
      if (answer.isFinal && !answer.ok) handBack(letter.form);
      steadily(() => find("#reply")?.append(parse(answer.html)));
    }
    draw();
  }
}

/** @param {Letter} letter */
async function deliver(letter) {
  const stop = new AbortController();
  Object.assign(letter, { stop, wasSent: true });
  const limit = setTimeout(() => stop.abort(), PATIENCE_MS);
  for (let tries = 1; ; tries++) {
    const answer = await ask(link("/line"), { ...letter.form, id: letter.id, asks: "true" }, stop.signal);
    // What the server ran out of time for would only take as long again.
    if (answer.isFinal || answer.status === 504 || stop.signal.aborted || tries === TRIES) {
      clearTimeout(limit);
      return answer;
    }
    await new Promise((done) => setTimeout(done, RETRY_MS));
  }
}

/**
 * A request's commit, from its reply or from the feed. Either is its answer.
 * @param {string} id
 * @param {number} revision
 */
export function landed(id, revision) {
  const letter = [...queue, ...setAside].find((one) => one.id === id);
  if (!letter || letter.hasLanded) return;
  letter.hasLanded = true;
  landedAt.set(letter.form.line, revision);
  if (letter.form.drawn !== undefined) renewSpotGuard();
  // Its reply is most likely on the way, and hanging up would cost the connection.
  setTimeout(() => letter.stop?.abort(), SLOW_MS);
  setAside = setAside.filter((other) => other !== letter);
  expectRevision(revision);
  draw();
  document.dispatchEvent(new Event("acted"));
}

/**
 * A refused line goes back in the box to be mended, or above its refusal if the box is in use.
 * @param {Line} form
 */
function handBack(form) {
  const box = findInput("#line");
  if (form.drawn !== undefined || !box) return;
  if (box.value === "") box.value = form.line;
  else steadily(() => find("#reply")?.append(make("p", "", make("code", "", form.line))));
}

/** @param {HTMLElement} button */
function isSpent(button) {
  const line = button.dataset.line ?? "";
  const isUnderWay = queue.some((letter) => letter.form.line === line && !letter.hasLanded);
  return isUnderWay || Number(inherited(button, "drawn")) < (landedAt.get(line) ?? 0);
}

export function markSpent() {
  // Not `disabled`, which would drop the focus.
  for (const button of findAll("button[data-line]")) button.ariaDisabled = String(isSpent(button));
}

function draw() {
  markSpent();
  /** @type {(letter: Letter, state: string, ...actions: string[]) => HTMLElement} */
  const row = (letter, state, ...actions) => {
    const buttons = actions.map((action) => {
      const button = make("button", "", ACTIONS[action].label);
      Object.assign(button.dataset, { action, id: letter.id, key: `${action} ${letter.id}` });
      return button;
    });
    return make("li", "", make("span", "", letter.form.label ? make("b", "", letter.form.label) : make("code", "", textOf(letter.form)), " ", make("small", "", state)), ...buttons);
  };
  const rows = [
    ...setAside.map((letter) => row(letter, letter.wasSent ? "No answer. Sent again, it counts once." : "Not sent.", "again", "discard")),
    ...queue.flatMap((letter, place) => {
      if (!letter.isListed || letter.hasLanded) return [];
      return place === 0 ? row(letter, "Sending…", "stop") : row(letter, "Waiting its turn.");
    }),
  ];
  const outbox = find("#outbox");
  if (outbox) refill(outbox, make("ul", "", ...rows));
}

/** @type {Record<string, { label: string, run: (letter: Letter) => void }>} */
const ACTIONS = {
  stop: { label: "Stop waiting", run: (letter) => letter.stop?.abort() },
  again: { label: "Send again", run: (letter) => send(letter.form) },
  discard: {
    label: "Discard",
    run(letter) {
      setAside = setAside.filter((other) => other !== letter);
      draw();
    },
  },
};

/**
 * @param {HTMLButtonElement} button
 * @param {MouseEvent} click
 */
function press(button, click) {
  const { line, action, id } = button.dataset;
  if (action) {
    const letter = [...queue, ...setAside].find((one) => one.id === id);
    if (letter && takePress(button, click)) ACTIONS[action].run(letter);
  } else if (line && !isSpent(button) && takePress(button, click)) {
    const filled = button.form ? findAll("input, select", button.form).map((input) => /** @type {HTMLInputElement} */ (input).value) : [];
    const [drawn = "0", premise = "log"] = [inherited(button, "drawn"), inherited(button, "premise")];
    send({ line, arguments: filled.join("\n"), drawn, premise, label: (find("b", button) ?? button).textContent ?? "" });
  }
}

export function start() {
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (button) press(button, event);
  });
  // No form is posted by the browser: each is sent by its button, or by the script. A search is only a link.
  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof Element && event.target.matches("[method=get]"))) event.preventDefault();
  });
  find("#typed")?.addEventListener("submit", () => {
    const box = findInput("#line");
    if (!box?.value.trim()) return;
    send({ line: box.value.trim() });
    box.value = "";
  });
}
