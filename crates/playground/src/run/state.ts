// The chosen kernel, the inputs typed for it, and its last run.

import { batch, computed, effect, signal } from "@preact/signals";
import { isSettled, report } from "../core/checks";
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

/** From the thorough check, or from a run that has got ahead of it. None until either has answered. */
export const kernels = signal<readonly Kernel[]>();
effect(() => {
  if (isSettled.value) kernels.value = report.value?.kernels;
});

export const chosen = computed(() => pick(kernels.value ?? []));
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
    const found = await session.ask(state, { method: "kernels" });
    if (mine !== latest) return;
    // The list on show may be a few keys behind, and the form of inputs would then have no kernel, or the wrong one.
    if (!isSettled.value) kernels.value = found;
    const kernel = pick(found);
    if (kernel) {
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
  kernels.value = chosenId.value = outcome.value = lastRun.value = undefined;
}

function typedFor(kernel: Kernel | undefined): Typed {
  return (kernel && typedById.value.get(idOf(kernel))) ?? NOTHING_TYPED;
}

function pick(among: readonly Kernel[]): Kernel | undefined {
  const isChosen = (kernel: Kernel) => idOf(kernel) === chosenId.value;
  return among.find(isChosen) ?? among.find((kernel) => kernel.path === openPath.value) ?? among[0];
}
