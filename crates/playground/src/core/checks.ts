// Keeps the findings up to date: a quick pass after every key, and one with simulation after a pause.

import { computed, effect, signal, type Signal } from "@preact/signals";
import type { Project } from "../project/project";
import { draftId, project } from "../project/store";
import type { CheckReport, EditorFinding, RulePage } from "./protocol";
import { messageOf, Session } from "./session";

const PAUSE_MS = 200;

/** A finding, with the state of the project that its locations refer to. */
export interface Found extends EditorFinding {
  project: Project;
}

interface State {
  project: Project;
  draft: string;
}

interface Pass {
  project: Project;
  findings: Found[];
  report?: CheckReport;
  failure?: string;
}

const quick = signal<Pass>();
const thorough = signal<Pass>();

export const rules = signal<readonly RulePage[]>([]);
export const report = computed(() => thorough.value?.report);
export const failure = computed(() => quick.value?.failure ?? thorough.value?.failure);
export const isChecked = computed(() => quick.value?.project === project.value);
export const isSettled = computed(() => isChecked.value && thorough.value?.project === project.value);

/** A hazard stays on show until the next thorough pass, so that it does not blink with each key. */
export const findings = computed(() =>
  [...(quick.value?.findings ?? []), ...(thorough.value?.findings ?? [])].sort(
    (a, b) => a.path.localeCompare(b.path) || a.line - b.line || a.column - b.column,
  ),
);

export function startChecking(): void {
  const [quickSession, thoroughSession] = [new Session(), new Session()];
  const checkQuickly = keepUp(quick, async (project) => {
    if (rules.peek().length === 0) rules.value = await quickSession.ask(project, { method: "rules" });
    return { findings: await inEachFile(quickSession, project, "check_file") };
  });
  const checkThoroughly = keepUp(thorough, async (project) => ({
    findings: await inEachFile(thoroughSession, project, "check_hazards"),
    report: await thoroughSession.ask(project, { method: "check" }),
  }));
  effect(() => {
    const latest = { project: project.value, draft: draftId.value };
    checkQuickly(latest);
    const timer = setTimeout(() => checkThoroughly(latest), PAUSE_MS);
    return () => clearTimeout(timer);
  });
}

/** For when another project is opened, to which the old findings mean nothing. */
export function forgetFindings(): void {
  quick.value = thorough.value = undefined;
}

async function inEachFile(session: Session, project: Project, method: "check_file" | "check_hazards") {
  const found: Found[] = [];
  for (const { path } of project.files) {
    const answer = await session.ask(project, { method, params: { path } });
    for (const finding of answer) found.push({ ...finding, project });
  }
  return found;
}

/**
 * Runs one check at a time. Of the states that arrive meanwhile, only the last is checked. An answer is dropped if
 * another project has been opened since.
 */
function keepUp(result: Signal<Pass | undefined>, check: (project: Project) => Promise<Omit<Pass, "project">>) {
  let waiting: State | undefined;
  let isRunning = false;
  async function drain() {
    isRunning = true;
    while (waiting) {
      const { project, draft } = waiting;
      waiting = undefined;
      const outcome = await check(project).catch((error: unknown) => ({ findings: [], failure: messageOf(error) }));
      if (draft === draftId.peek()) result.value = { project, ...outcome };
    }
    isRunning = false;
  }
  return (state: State) => {
    waiting = state;
    if (!isRunning) void drain();
  };
}
