// VS Code's workbench, served by code-server and shown in headless Chromium. `cargo xtask` sets the variables.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { TestContext } from "node:test";
import { chromium, errors, type Locator } from "playwright-core";

/** Only a test that fails waits this long. */
const PATIENCE_MS = 180_000;
const RETRY_MS = 5_000;

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  // Playwright scrolls when it retries a click. A short file must stay put, with nothing drawn over its lines.
  "editor.scrollBeyondLastLine": false,
  "editor.stickyScroll.enabled": false,
  "editor.quickSuggestions": { other: false },
  "files.autoSave": "off",
};

/** Installs the packed extension for a new user, and opens a folder with these files until the test ends. */
export async function openWorkbench(test: TestContext, files: Record<string, string>) {
  const { CODE_SERVER, EXTENSION, CHROMIUM, CHROMIUM_LIBRARIES } = process.env;
  if (!CODE_SERVER || !EXTENSION) throw new Error("run this through `cargo xtask test extension`");
  const home = mkdtempSync(join(tmpdir(), "stormglass-"));
  const folder = join(home, "mes filtres é");
  const configure = (settings: object) => {
    write(join(home, "data/Machine/settings.json"), JSON.stringify(settings));
  };
  write(join(home, "data/User/settings.json"), JSON.stringify(SETTINGS));
  configure({});
  for (const [name, text] of Object.entries(files)) write(join(folder, name), text);

  // With no gallery, telemetry or check for updates, code-server calls no other host.
  const env = { PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: "{}" };
  const places = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  const flags = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"];
  const node = join(CODE_SERVER, "bin/node");
  const program = [join(CODE_SERVER, "share/code-server"), ...places];
  execFileSync(node, [...program, "--install-extension", EXTENSION], { env });

  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    env: { ...process.env, LD_LIBRARY_PATH: CHROMIUM_LIBRARIES ?? process.env.LD_LIBRARY_PATH },
    args: ["--disable-quic"],
  });
  const server = spawn(node, [...program, ...flags, "--auth=none", "--bind-addr=127.0.0.1:0"], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  test.after(async () => {
    await browser.close();
    // Its whole group goes, with the extension's host and the language server.
    if (server.pid) process.kill(-server.pid, "SIGKILL");
    await ended;
    rmSync(home, { recursive: true, maxRetries: 5 });
  });

  const page = await browser.newPage({ viewport: { width: 1100, height: 580 } });
  page.setDefaultTimeout(PATIENCE_MS);
  const address = await addressIn(server.stdout);
  await page.route(
    (url) => url.hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
  return { page, folder, configure };
}

/** VS Code drops a click or a command that comes while it asks the server again, as it does after an edit or a save. */
export async function repeatUntil(result: Locator, action: () => Promise<void>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    await action();
    try {
      await result.first().waitFor({ timeout: RETRY_MS });
      return;
    } catch (error) {
      if (!(error instanceof errors.TimeoutError) || Date.now() > deadline) throw error;
    }
  }
}

async function addressIn(log: Readable): Promise<string> {
  for await (const line of createInterface(log)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) {
      log.resume();
      return address;
    }
  }
  throw new Error("code-server ended before it listened");
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
