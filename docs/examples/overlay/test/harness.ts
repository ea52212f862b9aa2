// A real server and the real CLI, a host for the built page, and a real browser; all on loopback.

import assert from "node:assert/strict";
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

/** The longest wait for any one thing. */
export const PATIENCE_MS = 120_000;
const PROGRAMS = resolve(process.env.LONGBOX_PROGRAMS ?? "../../../target/debug");
const ADMIN = "admin-token-for-examples";

export class Server {
  readonly home = mkdtempSync(join(tmpdir(), "longbox-overlay-"));
  url = "";
  private process?: ChildProcess;

  constructor(private readonly allowedOrigin: string) {}

  /** Starts it, or kills it and starts it again on the same folder. The default is any free port. */
  async start(url = "http://127.0.0.1:0") {
    await this.stop();
    const listen = url.replace("http://", "");
    const flags = ["--listen", listen, "--data", "data", "--allow-origin", this.allowedOrigin];
    const child = spawn(join(PROGRAMS, "longbox-server"), flags, {
      cwd: this.home,
      env: { HOME: this.home, LONGBOX_ADMIN_TOKEN: ADMIN, LONGBOX_LOG: "warn" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    await once(child, "spawn");
    this.process = child;
    for await (const line of createInterface(child.stdout)) {
      this.url = line.replace("listening on ", "");
      return;
    }
    assert.fail("the server did not start");
  }

  async stop(signal: NodeJS.Signals = "SIGKILL") {
    if (this.process?.kill(signal)) await once(this.process, "exit");
    this.process = undefined;
  }

  /** What the CLI prints, having succeeded. `line` is split at spaces, and `words` are not. */
  async longbox(line: string, ...words: string[]) {
    const env = { HOME: this.home, LONGBOX_SERVER: this.url, LONGBOX_TOKEN: ADMIN };
    const all = [...line.split(" "), ...words];
    const { stdout } = await promisify(execFile)(join(PROGRAMS, "longbox"), all, { env });
    return stdout.trim();
  }
}

/** Serves `dist` from a port of its own, for as long as the tests run, and gives its origin. */
export async function hostPage() {
  const files: Record<string, [string, string]> = {
    "/": ["index.html", "text/html"],
    "/main.js": ["main.js", "text/javascript"],
    "/style.css": ["style.css", "text/css"],
  };
  const host = createServer((request, response) => {
    const file = files[request.url ?? ""];
    if (!file) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": file[1] }).end(readFileSync(`dist/${file[0]}`));
  });
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(host.address() as AddressInfo).port}`;
}

export function launchBrowser() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
  const args = ["--disable-gpu", "--disable-quic"];
  return chromium.launch({ executablePath, args, timeout: PATIENCE_MS });
}

/** Repeats `check` until it passes, or fails with its last complaint. */
export async function eventually(check: () => Promise<void> | void) {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    try {
      await check();
      return;
    } catch {
      await sleep(100);
    }
  }
  await check();
}
