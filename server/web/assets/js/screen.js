// What any page gets from its markup alone: a `#screen` that follows the table, and pieces that load later.

import { refill } from "./controls.js";
import { find, findAll, parse } from "./dom.js";
import { follow } from "./live.js";
import { markSpent } from "./outbox.js";
import { ask, shown } from "./requests.js";

function loadPieces() {
  const load = async (/** @type {HTMLElement} */ place) => place.replaceChildren(shown(await ask(place.dataset.load ?? "")));
  return Promise.all(findAll("[data-load]").map(load));
}

/**
 * @param {HTMLElement} screen
 * @param {boolean} isAfresh take it even if it is older, as it is after a restore
 */
async function redraw(screen, isAfresh) {
  const answer = await ask(location.href);
  const fresh = find("#screen", parse(answer.html));
  // Two may be on their way at once.
  if (!fresh || Number(fresh.dataset.drawn) < Number(screen.dataset.drawn) && !isAfresh) return answer;
  // The old pieces stand in until the new ones come, so that nothing jumps.
  for (const place of findAll("[data-load]", fresh)) {
    place.append(...(document.getElementById(place.id)?.cloneNode(true).childNodes ?? []));
  }
  refill(screen, fresh);
  markSpent();
  await loadPieces();
  return answer;
}

/** @param {HTMLButtonElement} button is replaced, with its parent, by what it asks for */
async function loadMore(button) {
  button.disabled = true;
  const answer = await ask(button.dataset.more ?? "");
  button.disabled = false;
  if (answer.ok) button.parentElement?.replaceWith(parse(answer.html));
  else button.parentElement?.replaceChildren(shown(answer), button);
}

export function start() {
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (button && button.dataset.more) void loadMore(button);
    else if (button && button.dataset.print !== undefined) window.print();
  });
  // A picture that the server lacks gives way to what is under it, such as initials.
  document.addEventListener("error", ({ target }) => target instanceof Element && target.matches("img, image") && target.remove(), true);
  void loadPieces();
  const screen = find("#screen");
  if (!screen) return;
  document.addEventListener("acted", () => redraw(screen, false));
  follow({ place: () => ({ after: Number(screen.dataset.drawn), quiet: true }), handlers: {}, redraw: () => redraw(screen, true) });
}
