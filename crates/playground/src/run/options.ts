// From what the user typed in the form of inputs to the simulator's options. An empty field is left to inference.

import type { Kernel, Quantity, RefusedField, SimulatedInput, TestOptions } from "../core/protocol";
import type { Session } from "../core/session";
import type { Project } from "../project/project";
import { idOf } from "./kernels";

export type LaunchField = "size" | "seed" | "global" | "local";
export type InputField = "value" | "length" | "range" | "values";

export interface Typed {
  launch: Partial<Record<LaunchField, string>>;
  /** By the input's path. What was typed for a parameter that has gone is kept, in case it comes back. */
  inputs: ReadonlyMap<string, Partial<Record<InputField, string>>>;
}

export const NOTHING_TYPED: Typed = { launch: {}, inputs: new Map() };

/** The kernel's form, its options, and the fields that stand in the way. The core judges whether values suit it. */
export async function prepare(session: Session, project: Project, kernel: Kernel, typed: Typed) {
  const ask = (params: TestOptions) => session.ask(project, { method: "form", params });
  const form = await ask({ kernel: idOf(kernel), settings: { inputs: {} } });
  const refused: RefusedField[] = [];
  function read<T>(input: string | null, field: string, text = "", parse: (text: string) => T): T | undefined {
    try {
      return text.trim() ? parse(text.trim()) : undefined;
    } catch (error) {
      refused.push({ input, field, message: (error as Error).message });
      return undefined;
    }
  }
  function setting({ path, shape }: SimulatedInput) {
    const fields = typed.inputs.get(path) ?? {};
    if (!shape) return read(path, "value", fields.value, quantity);
    const length = shape.length > 0 ? read(path, "length", fields.length, list) : undefined;
    const [range, values] = [read(path, "range", fields.range, pair), read(path, "values", fields.values, list)];
    return (length ?? range ?? values) && { length, range, values: values ?? [] };
  }
  const { launch } = typed;
  const axes = (field: "global" | "local") =>
    form.global_size.length > 0 ? read(null, field, launch[field], list) : undefined;
  const inputs = form.inputs.flatMap((input) => {
    const given = setting(input);
    return given === undefined ? [] : [[input.path, given] as const];
  });
  const options: TestOptions = {
    kernel: idOf(kernel),
    size: read(null, "size", launch.size, (text) => wholeNumber(text, 1)),
    seed: read(null, "seed", launch.seed, (text) => wholeNumber(text, 0)),
    settings: { global: axes("global"), local: axes("local"), inputs: Object.fromEntries(inputs) },
  };
  if (typed !== NOTHING_TYPED) refused.push(...(await ask(options)).refused);
  return { options, form, refused };
}

function wholeNumber(text: string, least: number): number {
  const [number, most] = [Number(text), 2 ** 31 - 1];
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  throw new Error(`it must be a whole number from ${least} to ${most}`);
}

function pair(text: string): Quantity[] {
  const ends = list(text);
  if (ends.length !== 2) throw new Error("a range needs two numbers, such as `0, 9`");
  return ends;
}

function list(text: string): Quantity[] {
  const items = text.replace(/,$/, "").split(/[,×]/);
  if (items.some((item) => !item.trim())) throw new Error("a value is missing before a comma");
  return items.map(quantity);
}

function quantity(typed: string): Quantity {
  const text = typed.trim();
  if (text === "true" || text === "false") return text === "true";
  // It is octal in Java, or the end of a number such as `1,024`.
  if (/^[-+]?0\d+$/.test(text)) throw new Error("write a number with no leading zero, and no comma between its digits");
  // A whole number goes as a formula, which keeps every digit of a `long`.
  if (/^[-+]?\d+$/.test(text)) return text.replace("+", "");
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?[fd]?$/i.test(text)) return text;
  if (!Number.isFinite(parseFloat(text))) throw new Error("that is too large for any number");
  return parseFloat(text);
}
