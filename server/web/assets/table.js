// Sends what is clicked or typed, and swaps in the markup that the server draws.

/** Two of the server's heartbeats, and some slack. */
const LONGEST_SILENCE_MS = 35_000;
const RETRY_MS = 1000;
const SEND_TRIES = 4;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));
/** @param {string} selector */
const findInput = (selector) => /** @type {HTMLInputElement | null} */ (find(selector));
/** @param {string} selector */
const findAll = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

const table = find("[data-table]");
const path = table?.dataset.table;
const overlay = table?.dataset.overlay !== undefined;
const slider = findInput("#moment");

/** @type {EventSource | undefined} */
let source;
let watchdog = 0;
let inThePast = false;

/** @param {string} html */
function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * @param {string} url
 * @param {URLSearchParams} [form] posted, if given
 */
async function ask(url, form) {
  const response = await fetch(url, { method: form ? "POST" : "GET", body: form, headers: { "x-longbox-page": "1" } });
  return { ok: response.ok, html: await response.text() };
}

/** @param {string} html */
const reply = (html) => find("#reply")?.replaceChildren(parse(html));
const unreachable = () => reply('<p class="refusal">The server did not answer. Check the feed before you try again.</p>');

/**
 * @param {string} selector
 * @param {string} text
 */
const say = (selector, text) => find(selector)?.replaceChildren(text);

// Following the table

function stopFollowing() {
  clearTimeout(watchdog);
  source?.close();
}

/** @param {number} delay */
function followAgainIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(follow, delay);
}

function follow() {
  stopFollowing();
  const cursor = find("#panes")?.dataset;
  // Browsers allow six connections to a host, so a tab that is out of sight gives its one up.
  if (!cursor || inThePast || (document.hidden && !overlay)) return;
  const stream = new EventSource(`${path}/live?after=${cursor.revision}&hash=${cursor.hash}&overlay=${overlay}`);
  source = stream;
  followAgainIn(LONGEST_SILENCE_MS);
  /** @type {Record<string, (html: string) => void>} */
  const handlers = { entry: addEntry, board: replaceBoard, beat: () => say("#connection", ""), end: () => location.reload() };
  for (const [name, handle] of Object.entries(handlers)) {
    stream.addEventListener(name, (event) => {
      followAgainIn(LONGEST_SILENCE_MS);
      handle(event.data);
    });
  }
  stream.onerror = () => {
    stream.close();
    say("#connection", "Reconnecting…");
    followAgainIn(RETRY_MS);
  };
}

/** @param {string} html */
function addEntry(html) {
  const entry = /** @type {HTMLElement} */ (parse(html).firstElementChild);
  const { revision = "", hash, undoes = "" } = entry.dataset;
  for (const undone of undoes.split(" ")) document.getElementById(`r${undone}`)?.classList.add("undone");
  if (!entry.hidden) {
    for (const earlier of findAll("#entries details[open]").slice(2)) earlier.removeAttribute("open");
  }
  find("#entries")?.prepend(entry);
  if (overlay) for (const old of findAll("#entries > li").slice(20)) old.remove();
  else if (!entry.hidden) say("#spoken", entry.innerText);
  Object.assign(find("#panes")?.dataset ?? {}, { revision, hash });
  showPresent(revision);
}

/**
 * Keeps the viewer's place: what they had open, and the control that had the focus.
 * @param {string} html
 */
function replaceBoard(html) {
  const open = findAll("#board details[open]").map((details) => details.dataset.key);
  const focused = document.activeElement?.closest("#board") ? document.activeElement.outerHTML : undefined;
  find("#board")?.replaceWith(parse(html));
  for (const details of findAll("#board details")) {
    if (open.includes(details.dataset.key)) details.setAttribute("open", "");
  }
  if (focused === undefined) return;
  const same = findAll("#board :is(button, summary, a)").find((control) => control.outerHTML === focused);
  (same ?? find("#board .deed"))?.focus({ preventScroll: true });
}

// History

/** @param {string} revision */
function showPresent(revision) {
  if (!slider) return;
  slider.max = revision;
  slider.value = revision;
}

let travelling = false;

/** Shows the table at the slider's revision, with one request at a time however fast it moves. */
async function travel() {
  if (travelling || !slider) return;
  travelling = true;
  stopFollowing();
  try {
    let shown;
    while (shown !== slider.value) {
      shown = slider.value;
      inThePast = shown !== slider.max;
      const { ok, html } = await ask(`${path}/panes${inThePast ? `?at=${shown}` : ""}`);
      if (ok) find("#panes")?.replaceWith(parse(html));
      else reply(html);
    }
    if (!inThePast) showPresent(find("#panes")?.dataset.revision ?? slider.max);
  } catch {
    unreachable();
  }
  travelling = false;
  say("#when", inThePast ? `#${slider.value}` : "now");
  find("#now")?.toggleAttribute("hidden", !inThePast);
  document.body.classList.toggle("past", inThePast);
  follow();
}

function returnToNow() {
  if (slider) slider.value = slider.max;
  return travel();
}

// Acting

/**
 * A line whose reply is lost is sent again with the same id, so it counts once.
 * @param {string} line
 */
async function send(line) {
  if (document.body.classList.contains("busy")) return false;
  document.body.classList.add("busy");
  const patience = setTimeout(() => reply("<p>Working…</p>"), RETRY_MS / 2);
  const form = new URLSearchParams({ line, id: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  let answer;
  for (let tries = 0; tries < SEND_TRIES && !answer; tries++) {
    if (tries > 0) await new Promise((done) => setTimeout(done, RETRY_MS));
    answer = await ask(`${path}/line`, form).catch(() => undefined);
  }
  clearTimeout(patience);
  document.body.classList.remove("busy");
  if (answer) reply(answer.html);
  else unreachable();
  if (inThePast && answer?.html === "") await returnToNow();
  return answer?.ok ?? false;
}

/**
 * Signs in or out, and goes where the server says.
 * @param {string} url
 * @param {Record<string, string>} fields
 */
async function changeSeat(url, fields, page = "") {
  const { ok, html } = await ask(url, new URLSearchParams(fields));
  if (ok) location.replace(html === "/" ? html : html + page);
  else reply(html);
}

/**
 * @param {Element} place
 * @param {string} url
 */
async function loadInto(place, url) {
  place.replaceWith(parse((await ask(url)).html));
}

/** An invitation's token comes after `#`. It leaves the address bar and the history at once. */
function acceptInvitation() {
  const [token, page] = location.hash.slice(1).split("/");
  if (!token || !find("#sign-in")) return;
  history.replaceState(null, "", "/");
  changeSeat("/session", { token }, page === "overlay" ? "/overlay" : "").catch(unreachable);
}

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (!button) return;
  const { line, more, print } = button.dataset;
  if (line) void send(line);
  else if (more) loadInto(button.parentElement ?? button, more).catch(unreachable);
  else if (print !== undefined) window.print();
  else if (button.id === "now") void returnToNow();
  else if (button.id === "dismiss") reply("");
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  if (form.id !== "typed") await changeSeat(form.action, fields).catch(unreachable);
  else if (await send(fields.line ?? "")) form.reset();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") reply("");
});

slider?.addEventListener("input", travel);
document.addEventListener("visibilitychange", follow);
window.addEventListener("online", follow);
window.addEventListener("hashchange", acceptInvitation);

for (const place of findAll("[data-load]")) loadInto(place, place.dataset.load ?? "").catch(unreachable);
acceptInvitation();
follow();
