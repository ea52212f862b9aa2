import assert from "node:assert/strict";
import { cpSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { eventually, hostPage, launchBrowser, PATIENCE_MS, Server } from "./harness";

const HERO = "--side heroes --ego 12 --strength 17 --dexterity 18 --vigour 14 --htc 50 --htk 48";
const LIMIT = { timeout: 5 * PATIENCE_MS };

const allowed = await hostPage();
const browser = await launchBrowser();
after(() => browser.close());

/** A server with a fight under way, a spectator's token, and a blank page. */
async function fight(t: TestContext) {
  const server = new Server(allowed);
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  t.after(async () => {
    await page.close();
    await server.stop();
    rmSync(server.home, { recursive: true });
  });
  await server.start();
  await server.longbox("campaign new Stream --game golden-heroes");
  await server.longbox(`add Stalker ${HERO}`);
  await server.longbox("add Thug --side villains --template thug");
  await server.longbox("fight start --dice 8,3");
  const sides = "--side heroes --side villains";
  const token = await server.longbox(`invite Overlay --spectator ${sides} --quiet`);
  return { server, page, token };
}

/** The same, with the overlay open and caught up. */
async function watchedFight(t: TestContext) {
  const { server, page, token } = await fight(t);
  await page.goto(`${allowed}/#server=${server.url}&token=${token}`);
  await shows(page, "#order", /Stalker/);
  await shows(page, "#status", /^$/);
  return { server, page };
}

function shows(page: Page, selector: string, text: RegExp) {
  return eventually(async () => {
    assert.match((await page.textContent(selector)) ?? "", text);
  });
}

/** The numbered bookmarks on show, once number `last` is among them. */
async function marksThrough(page: Page, last: number) {
  await shows(page, "#events", new RegExp(`mark-${last}`));
  return (await page.innerText("#events")).match(/(?<=mark-)\d/g)?.map(Number);
}

void test("a live attack appears, and goes when it is undone", LIMIT, async (t) => {
  const { server, page } = await watchedFight(t);
  await shows(page, "#events", /Round 1/);
  await shows(page, "#order .acting", /Stalker/);
  await shows(page, "#order", /Thug.*HTC20\/20/);

  await server.longbox("attack Stalker Thug --with fist --dice 14,6,5,2,3");
  await shows(page, "#events", /Stalker punches Thug/);
  await shows(page, "#order", /Thug.*staggered.*HTC7\/20/);

  await server.longbox("undo");
  await shows(page, "#events", /takes back/);
  await shows(page, "#order", /Thug.*HTC20\/20/);
  assert.doesNotMatch(await page.innerText("#events"), /staggered/);
});

void test("markup in a name or a bookmark stays text", LIMIT, async (t) => {
  const { server, page } = await watchedFight(t);
  await server.longbox(`add ${HERO}`, "<img src=x onerror=alert(1)>");
  await server.longbox("bookmark", "<img src=y onerror=alert(2)>");
  await shows(page, "#order", /<img src=x onerror=alert\(1\)>/);
  await shows(page, "#events", /<img src=x onerror=alert\(1\)>.*<img src=y onerror=alert\(2\)>/);
  assert.equal(await page.locator("img").count(), 0);
});

void test("a secret roll does not appear", LIMIT, async (t) => {
  const { server, page } = await watchedFight(t);
  await server.longbox("roll 1d6+7000 --dice 3 --secret");
  await server.longbox("roll 1d6+8000 --dice 3");
  await shows(page, "#events", /8003/);
  assert.doesNotMatch(await page.innerText("body"), /700\d/);

  await page.reload();
  await shows(page, "#events", /8003/);
  assert.doesNotMatch(await page.innerText("body"), /700\d/);
});

for (const signal of ["SIGKILL", "SIGTERM"] as const) {
  void test(`it resumes after ${signal} with nothing missed or doubled`, LIMIT, async (t) => {
    const { server, page } = await watchedFight(t);
    const { url } = server;
    await server.longbox("bookmark mark-1");
    await shows(page, "#events", /mark-1/);
    await server.stop(signal);
    await shows(page, "#status", /Reconnecting/);

    // On another port, so that the page cannot see these happen.
    await server.start();
    await server.longbox("bookmark mark-2");
    await server.longbox("set Stalker htc 33");
    await server.longbox("bookmark mark-3");

    await server.start(url);
    await shows(page, "#status", /^$/);
    await shows(page, "#order", /HTC33\/50/);
    await server.longbox("bookmark mark-4");
    assert.deepEqual(await marksThrough(page, 4), [1, 2, 3, 4]);
  });
}

void test("it stops if the history has been replaced", LIMIT, async (t) => {
  const { server, page } = await watchedFight(t);
  const { url } = server;
  const [data, copy] = [join(server.home, "data"), join(server.home, "copy")];
  await server.stop();
  cpSync(data, copy, { recursive: true });
  await server.start(url);
  await server.longbox("bookmark mark-1");
  await shows(page, "#events", /mark-1/);

  await server.stop();
  rmSync(data, { recursive: true });
  renameSync(copy, data);
  await server.start();
  await server.longbox("bookmark mark-2");
  await server.start(url);
  await shows(page, "#status", /^HISTORY_DIFFERS: /);
});

void test("a bad token shows its reason and hint", LIMIT, async (t) => {
  const { server, page } = await fight(t);
  await page.goto(`${allowed}/#server=${server.url}&token=wrong`);
  await shows(page, "#status", /^BAD_TOKEN: .+\n.+/);
});

void test("so does a token that is revoked mid-stream", LIMIT, async (t) => {
  const { server, page } = await watchedFight(t);
  await server.longbox("revoke Overlay");
  await shows(page, "#status", /^BAD_TOKEN: .+\n.+/);
});

void test("an origin that is not allowed gets nothing", LIMIT, async (t) => {
  const { server, page, token } = await fight(t);
  const complaints: string[] = [];
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(`${await hostPage()}/#server=${server.url}&token=${token}`);
  await shows(page, "#status", /^Cannot reach .* --allow-origin /);
  await eventually(() => {
    assert.match(complaints.join("\n"), /blocked by CORS policy/);
  });
  assert.equal(await page.locator("li").count(), 0);
});

void test("without a server and a token it says what to give", LIMIT, async (t) => {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  t.after(() => page.close());
  await page.goto(allowed);
  await shows(page, "#status", /#server=.*&token=/);
});
