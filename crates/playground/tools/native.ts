// The native core and the corpus, as yardsticks for the browser.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import type { Request, Response } from "../src/core/protocol";
import type { SourceFile } from "../src/project/project";
import { setting } from "./browser";

/** Also gives the milliseconds that the whole process took. */
export function askNative(requests: Request[]): { responses: Response[]; time: number } {
  const input = Buffer.from(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  const start = performance.now();
  const output = execFileSync(setting("PLAYGROUND_NATIVE"), { input, maxBuffer: Infinity });
  const time = performance.now() - start;
  const lines = output.toString().trimEnd().split("\n");
  return { responses: lines.map((line) => JSON.parse(line) as Response), time };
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
