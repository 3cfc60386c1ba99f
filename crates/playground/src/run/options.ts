// From what the user typed in the form of inputs to the simulator's options. An empty field is left to inference.

import type { Quantity, TestOptions } from "../core/protocol";

export type LaunchField = "size" | "seed" | "global" | "local";
export type InputField = "value" | "length" | "range" | "values";

export interface Typed {
  launch: Partial<Record<LaunchField, string>>;
  /** By the input's path. */
  inputs: ReadonlyMap<string, Partial<Record<InputField, string>>>;
}

export const NOTHING_TYPED: Typed = { launch: {}, inputs: new Map() };

/** Fails with a sentence if a field has the wrong form. The core judges whether the values suit the kernel. */
export function optionsOf(kernel: string, { launch, inputs }: Typed): TestOptions {
  const settings = [...inputs].flatMap(([path, fields]) => {
    const [length, range, values] = [fields.length, fields.range, fields.values].map(list);
    if (range && range.length !== 2) throw new Error(`The range of \`${path}\` needs two numbers, such as \`0, 9\`.`);
    const buffer = (length ?? range ?? values) && { length, range, values: values ?? [] };
    const setting = fields.value?.trim() ? quantity(fields.value) : buffer;
    return setting === undefined ? [] : [[path, setting] as const];
  });
  return {
    kernel,
    size: wholeNumber("size", launch.size, 1),
    seed: wholeNumber("seed", launch.seed, 0),
    settings: { global: list(launch.global), local: list(launch.local), inputs: Object.fromEntries(settings) },
  };
}

function wholeNumber(name: string, text = "", least: number): number | undefined {
  if (!text.trim()) return undefined;
  const [number, most] = [Number(text), 2 ** 31 - 1];
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  throw new Error(`The ${name} must be a whole number from ${least} to ${most}.`);
}

function list(text = ""): Quantity[] | undefined {
  const items = text.split(/[,×]/).filter((item) => item.trim());
  return items.length > 0 ? items.map(quantity) : undefined;
}

function quantity(typed: string): Quantity {
  const text = typed.trim();
  if (text === "true" || text === "false") return text === "true";
  // A whole number goes as a formula, which keeps every digit of a `long`.
  const isReal = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?[fd]?$/i.test(text) && !/^\d+$/.test(text);
  return isReal ? parseFloat(text) : text;
}
