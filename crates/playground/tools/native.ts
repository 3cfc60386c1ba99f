// The native core and the corpus, as yardsticks for the browser.

import { execFileSync, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Request, Response } from "../src/core/protocol";
import type { SourceFile } from "../src/project/project";
import { setting } from "./browser";

export function askNative(requests: Request[]): Response[] {
  const output = execFileSync(setting("PLAYGROUND_NATIVE"), { input: asLines(requests), maxBuffer: Infinity });
  const lines = output.toString().trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line) as Response);
}

/** The milliseconds of each batch's round trip through a pipe. */
export async function timeNative(batches: Request[][]): Promise<number[]> {
  const core = spawn(setting("PLAYGROUND_NATIVE"));
  const answers = createInterface(core.stdout)[Symbol.asyncIterator]();
  const times = [];
  for (const requests of batches) {
    const input = asLines(requests);
    const start = performance.now();
    core.stdin.write(input);
    for (let left = requests.length; left > 0; left--) await answers.next();
    times.push(performance.now() - start);
  }
  core.stdin.end();
  return times;
}

function asLines(requests: Request[]): Buffer {
  return Buffer.from(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
}

export function javaFiles(folder: string): SourceFile[] {
  return readdirSync(folder)
    .sort()
    .map((path) => ({ path, text: readFileSync(`${folder}/${path}`, "utf8") }));
}

export const CORPUS = "../../tests/corpus/cases";

export const TESTED_TARGET: Request = {
  method: "set_options",
  params: { tornadovm: "5.2.0-jdk21", backend: "opencl" },
};
