// A streaming overlay: the turn order and the latest events.
// Open index.html#server=http://127.0.0.1:7420&token=TOKEN with a spectator's token.

import type { Commit } from "../gen/longbox/v1/commit_pb";
import { type Event, Role } from "../gen/longbox/v1/event_pb";
import type { Figure, Table, Track } from "../gen/longbox/v1/view_pb";
import { follow } from "./follow";

const COMMITS_SHOWN = 6;
let latest: Commit[] = [];

/** Strings become text nodes, here and in `fill`, so nothing that a user wrote is read as HTML. */
function element(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function fill(id: string, ...children: (Node | string)[]) {
  document.getElementById(id)?.replaceChildren(...children);
}

function trackBar({ label, current, maximum }: Track) {
  const meter = element("meter", { max: String(maximum), value: String(current) });
  return element("label", { class: "track" }, label, meter, `${current}/${maximum}`);
}

function figureRow({ name, acting, turn, conditions, tracks }: Figure) {
  const notes = [turn, ...conditions.map((condition) => condition.name)].filter(Boolean).join(", ");
  const heading = [element("b", {}, name), element("small", {}, notes)];
  return element("li", { class: acting ? "acting" : "" }, ...heading, ...tracks.map(trackBar));
}

function showTable({ round, phase, figures }: Table) {
  fill("phase", round ? `Round ${round} · ${phase}` : phase);
  fill("order", ...figures.filter((figure) => !round || figure.inOrder).map(figureRow));
}

/** Footers and prompts are left out: they go stale, and the turn order says who is up. */
function told({ events }: Commit) {
  return events.filter(({ role, text }) => text && [Role.HEADLINE, Role.DETAIL].includes(role));
}

function eventLine({ role, label, text }: Event) {
  if (role === Role.HEADLINE) return element("p", {}, text);
  return element("p", { class: "detail" }, label && element("b", {}, label), text);
}

function showCommit(commit: Commit) {
  const undone = commit.events.flatMap(({ fact }) =>
    fact.case === "undone" ? fact.value.revisions : [],
  );
  latest = [...latest, commit]
    .filter((kept) => !kept.undoneBy && !undone.includes(kept.revision) && told(kept).length > 0)
    .slice(-COMMITS_SHOWN);
  fill("events", ...latest.map((kept) => element("li", {}, ...told(kept).map(eventLine))));
}

function showStatus(text: string) {
  fill("status", text);
}

// A browser never sends the fragment, so whoever hosts this page does not get the token.
const settings = new URLSearchParams(location.hash.slice(1));
const server = settings.get("server") ?? "";
const token = settings.get("token") ?? "";
addEventListener("hashchange", () => {
  location.reload();
});

if (/^https?:\/\/./.test(server) && /^[!-~]+$/.test(token)) {
  showStatus("Connecting…");
  void follow(server, token, { table: showTable, commit: showCommit, status: showStatus });
} else {
  showStatus("End this page's address with #server=http://HOST:PORT&token=TOKEN");
}
