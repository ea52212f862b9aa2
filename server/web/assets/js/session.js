// Signing in and out.

import { reply } from "./controls.js";
import { find, findAll } from "./dom.js";
import { ask, asSeat, shown } from "./requests.js";

/**
 * Posts a form, and goes where the server says.
 * @param {string} url
 * @param {Record<string, string>} fields
 */
async function changeSeat(url, fields, page = "") {
  const answer = await ask(url, fields);
  // A streaming program shows whatever its link leads to.
  if (!answer.ok && page) {
    document.documentElement.className = "overlay";
    return document.body.replaceChildren();
  }
  if (!answer.ok) return reply(shown(answer));
  const next = new URL(answer.html, location.href);
  if (next.pathname !== "/") next.pathname += page;
  location.replace(next);
}

/** An invitation's token comes after `#`. It leaves the address bar and the history at once. */
function acceptInvitation() {
  const [token, page] = location.hash.slice(1).split("/");
  const form = /** @type {HTMLFormElement | null} */ (find("#sign-in"));
  if (!token || !form) return;
  history.replaceState(null, "", "/");
  // Kept in the form, so that it can be sent again if there is no answer.
  form.token.value = token;
  void changeSeat(form.action, { token }, page === "overlay" ? "/overlay" : "");
}

export function start() {
  // An address that named no seat names this one from now on, so that a reload cannot change it.
  history.replaceState(null, "", asSeat(location.href));
  for (const form of /** @type {HTMLFormElement[]} */ (findAll("form[data-session]"))) {
    const fields = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    form.addEventListener("submit", () => changeSeat(form.action, fields()));
  }
  window.addEventListener("hashchange", acceptInvitation);
  acceptInvitation();
}
