// The playground's part of `cargo xtask bench`: the size of the download, and the time from a key to findings.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import type { Request } from "../src/core/protocol";
import { toFragment } from "../src/project/link";
import { askWorker, launch, setting } from "./browser";
import { CORPUS, javaFiles, TESTED_TARGET, timeNative } from "./native";

const MAX_BYTES = 1_500_000;
const MAX_RATIO = 3;
const ROUNDS = 3;
const PATH = "Large.java";
const PHRASE = " int typed = (7 + 3) * 2;";

function measureSize(): number {
  const site = setting("PLAYGROUND_SITE");
  let total = 0;
  for (const name of readdirSync(site)) {
    const bytes = readFileSync(`${site}/${name}`);
    const size = gzipSync(bytes).length;
    console.log(`${name.padEnd(28)} ${kilobytes(bytes.length)}, with gzip ${kilobytes(size)}`);
    total += size;
  }
  console.log(`download with gzip: ${kilobytes(total)}; the target is at most ${kilobytes(MAX_BYTES)}`);
  return total;
}

/** Cases from all over the corpus, joined into one file of 1,000 lines. */
function largeFile(): string {
  const imports = new Set<string>();
  const lines: string[] = [];
  for (const { text } of javaFiles(CORPUS).filter((_, index) => index % 5 === 0)) {
    if (imports.size + lines.length >= 1000) break;
    for (const line of text.split("\n")) {
      if (line.startsWith("import ")) imports.add(line);
      else lines.push(line.replace(/^public /, ""));
    }
  }
  return [...imports, ...lines].join("\n");
}

/** The ends of the first lines of parallel loops. */
function placesToType(text: string): number[] {
  return [...text.matchAll(/for \(@Parallel.*\{$/gm)].map((match) => match.index + match[0].length);
}

function check(text: string): Request[] {
  return [
    { method: "set_file", params: { path: PATH, text } },
    { method: "check_file", params: { path: PATH } },
  ];
}

/** Median milliseconds for a key, through a pipe and through the worker. The rounds alternate, so both meet the same load. */
async function measureCore(page: Page, text: string) {
  const typed = (at: number, length: number) => text.slice(0, at) + PHRASE.slice(0, length) + text.slice(at);
  const keys = placesToType(text)
    .slice(0, 12)
    .flatMap((at) => Array.from(PHRASE, (_, index) => check(typed(at, index + 1))));
  const batches = [[TESTED_TARGET, ...check(text)], ...keys];
  const [native, browser]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    native.push(...(await timeNative(batches)).slice(1));
    const replies = (await askWorker(page, batches)).slice(1);
    assert(replies.every(({ reply }) => "result" in reply));
    browser.push(...replies.map((reply) => reply.time));
  }
  return { native: median(native), browser: median(browser) };
}

/** Median milliseconds from a real key press until the page holds its findings, with the editor's work and ours. */
async function measurePage(page: Page, url: string, text: string): Promise<number> {
  const files = [{ path: PATH, text }];
  await page.goto(url + (await toFragment({ files, tornadovm: "5.2.0-jdk21", backend: "opencl" })));
  await page.locator(".finding .place", { hasText: PATH }).first().click();
  await page.keyboard.press("End");
  const times = await page.evaluateHandle(() => {
    const times: number[] = [];
    let pressed: number | undefined;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    new MutationObserver(() => {
      if (pressed === undefined || !document.querySelector("[data-checked=true]")) return;
      times.push(performance.now() - pressed);
      pressed = undefined;
    }).observe(document.body, { subtree: true, attributeFilter: ["data-checked"] });
    return times;
  });
  for (const key of PHRASE) {
    await page.keyboard.type(key);
    await page.locator("[data-checked=true]").waitFor();
  }
  return median(await times.jsonValue());
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

function kilobytes(bytes: number): string {
  return `${(bytes / 1000).toFixed(0)} kB`;
}

const size = measureSize();
const { url, browser, stop } = await launch();
try {
  const page = await browser.newPage();
  const text = largeFile();
  await page.goto(url);
  const core = await measureCore(page, text);
  const ratio = core.browser / core.native;
  console.log(`a key in a file of ${text.split("\n").length} lines, in Chromium ${browser.version()}:`);
  console.log(`  natively ${core.native.toFixed(2)} ms; to the worker and back ${core.browser.toFixed(2)} ms`);
  console.log(`  ratio ${ratio.toFixed(2)}; the target is at most ${MAX_RATIO}`);
  console.log(`  with the editor and the list of findings ${(await measurePage(page, url, text)).toFixed(1)} ms`);
  assert(size <= MAX_BYTES, "the download is too large");
  assert(ratio <= MAX_RATIO, "a keystroke is too slow");
} finally {
  await stop();
}
