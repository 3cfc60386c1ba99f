// The chosen kernel, the inputs typed for it, and its last run.

import { batch, computed, signal } from "@preact/signals";
import { report } from "../core/checks";
import type { Kernel, SimulatedRun, TestReport } from "../core/protocol";
import { messageOf, Session } from "../core/session";
import type { Project } from "../project/project";
import { openPath, project } from "../project/store";
import { panel } from "../ui/view";
import { NOTHING_TYPED, optionsOf, type Typed } from "./options";

export interface Outcome {
  project: Project;
  report?: TestReport;
  failure?: string;
}

const session = new Session();
const chosenId = signal<string>();
const typedById = signal<ReadonlyMap<string, Typed>>(new Map());
/** Rises with each run, so that one that was overtaken can tell. */
let latest = 0;

export const chosen = computed(() => pick(report.value?.kernels ?? []));
export const typed = computed(() => typedFor(chosen.value));
export const isRunning = signal(false);
export const outcome = signal<Outcome>();

/** The last run of the chosen kernel that got as far as having inputs. Its form stays on show after a bad input. */
export const lastRun = signal<SimulatedRun>();

/** The name by which the core knows one overload. */
export function idOf(kernel: Kernel): string {
  return kernel.name + kernel.signature;
}

export function shortName(kernel: Kernel): string {
  return kernel.name.split(".").slice(-2).join(".");
}

export function choose(kernel: Kernel): void {
  if (chosenId.value === idOf(kernel)) return;
  batch(() => {
    chosenId.value = idOf(kernel);
    outcome.value = lastRun.value = undefined;
  });
}

export function setTyped(fields: Typed): void {
  if (chosen.value) typedById.value = new Map(typedById.value).set(idOf(chosen.value), fields);
}

export async function run(): Promise<void> {
  const [mine, state] = [++latest, project.value];
  session.stop();
  panel.value = "run";
  isRunning.value = true;
  let result: Outcome | undefined;
  try {
    // The list on show may be a few keys behind.
    const kernel = pick(await session.ask(state, { method: "kernels" }));
    if (kernel && mine === latest) {
      choose(kernel);
      const params = { ...optionsOf(idOf(kernel), typedFor(kernel)), details: true };
      result = { project: state, report: await session.ask(state, { method: "test", params }) };
    }
  } catch (error) {
    result = { project: state, failure: messageOf(error) };
  }
  if (mine !== latest) return;
  batch(() => {
    outcome.value = result;
    lastRun.value = result?.report?.results[0]?.simulator.run ?? lastRun.value;
    isRunning.value = false;
  });
}

export function stop(): void {
  latest++;
  session.stop();
  isRunning.value = false;
}

export function forgetRuns(): void {
  stop();
  typedById.value = new Map();
  chosenId.value = outcome.value = lastRun.value = undefined;
}

function typedFor(kernel: Kernel | undefined): Typed {
  return (kernel && typedById.value.get(idOf(kernel))) ?? NOTHING_TYPED;
}

function pick(kernels: readonly Kernel[]): Kernel | undefined {
  const isChosen = (kernel: Kernel) => idOf(kernel) === chosenId.value;
  return kernels.find(isChosen) ?? kernels.find((kernel) => kernel.path === openPath.value) ?? kernels[0];
}
