// Posts any form that has `data-post`: one of this table's routes, or on a page that is nobody's, a path.

import { reply } from "./controls.js";
import { find, findAll, findInput, make, parse } from "./dom.js";
import { expectRevision } from "./live.js";
import { ask, link, newRequestId, shown } from "./requests.js";

/** A form that is answered sooner never says that it is working. */
const SLOW_MS = 700;

/** @type {WeakMap<HTMLFormElement, { sent: string, id: string }>} What has had no answer. Sent again, it keeps its id. */
const unanswered = new WeakMap();

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) if (typeof value === "string") fields.append(name, value);
  return fields;
}

/**
 * A refusal goes beside the field that it names. Anything else goes in the form's `data-answer`, or the page's reply.
 * @param {HTMLFormElement} form
 * @param {Node} answer
 */
function show(form, answer) {
  for (const old of findAll(".field .refusal", form)) old.remove();
  for (const old of findAll("[aria-invalid]", form)) old.removeAttribute("aria-invalid");
  const place = form.isConnected && !form.closest("dialog:not([open])") && find("[data-answer]", form);
  if (!place) return reply(answer);
  place.replaceChildren(answer);
  if (place.hasChildNodes()) form.dataset.touched = "";
  const refusal = find("[data-parameter]", place);
  const field = refusal && findAll("[data-field]", form).find(({ dataset }) => dataset.field === refusal.dataset.parameter);
  const control = field && find("input, select, textarea", field);
  if (!refusal || !control) return place.scrollIntoView({ block: "nearest" });
  refusal.setAttribute("role", "alert");
  field.append(refusal);
  field.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", "true");
  control.focus();
}

/**
 * A chosen file is the request's body, and the fields go in its query.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} fields
 * @param {File} file
 */
function sendFile(form, fields, file) {
  const url = link(form.dataset.post ?? "", { name: file.name, size: file.size });
  fields.forEach((value, name) => url.searchParams.set(name, value));
  // The server refuses by the size alone, and a browser that is still sending would not hear it.
  const body = file.size > Number(form.dataset.most) ? new Blob() : file;
  show(form, make("p", "", `Sending ${file.name}…`));
  // No time limit: a large file takes as long as it takes, and the server gives up on one that stalls.
  return ask(url, body, new AbortController().signal);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  if (form.hasAttribute("aria-busy")) return;
  const [fields, file] = [fieldsOf(form), findInput("[type=file]", form)?.files?.[0]];
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  const sent = [fields, file?.name, file?.size, file?.lastModified].join();
  const earlier = unanswered.get(form);
  const id = earlier?.sent === sent ? earlier.id : newRequestId();
  unanswered.set(form, { sent, id });
  fields.set("id", id);

  form.dataset.touched = "";
  form.setAttribute("aria-busy", "true");
  const working = setTimeout(() => file ?? show(form, make("p", "faint", "Working…")), SLOW_MS);
  const answer = await (file ? sendFile(form, fields, file) : ask(link(form.dataset.post ?? ""), fields));
  clearTimeout(working);
  form.removeAttribute("aria-busy");
  // A form that leads away keeps its id, so that a second press before the page changes counts once.
  if (answer.next) return location.assign(answer.next);
  if (answer.isFinal) unanswered.delete(form);
  if (!answer.revision) return show(form, shown(answer));

  if (form.dataset.savesItself !== undefined) {
    // It stays as it is, since another of its values may be changing.
    show(form, make("p", "faint", "Saved."));
    fields.delete("id");
    if (String(fields) !== String(fieldsOf(form))) form.requestSubmit();
    return;
  }
  form.reset();
  delete form.dataset.touched;
  form.closest("dialog")?.close();
  form.closest("details[data-closes]")?.removeAttribute("open");
  show(form, parse(answer.html));
  expectRevision(answer.revision);
  document.dispatchEvent(new Event("acted"));
}

export function start() {
  document.addEventListener("input", ({ target }) => {
    if (target instanceof Element) target.closest("form[data-post]")?.setAttribute("data-touched", "");
  });
  document.addEventListener("change", ({ target }) => {
    const form = target instanceof Element && target.closest("form[data-saves-itself]");
    if (form instanceof HTMLFormElement) form.requestSubmit();
  });
  document.addEventListener("submit", ({ target, submitter }) => {
    if (target instanceof HTMLFormElement && target.dataset.post !== undefined) void send(target, submitter);
  });
}
