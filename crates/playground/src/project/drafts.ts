// Work kept in the browser. Each tab writes a draft of its own, so that no tab and no link overwrites other work.

import { fieldsOf, readProject, type Project } from "./project";

const DRAFT_PREFIX = "stormglass.v1.draft.";
const TAB_KEY = "stormglass.v1.tab";
const MAX_DRAFTS = 20;

export interface Draft {
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  project: Project;
}

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** What this tab showed before it was reloaded. */
export function draftOfTab(): Draft | undefined {
  return attempt(() => parse(sessionStorage.getItem(TAB_KEY)));
}

/** The newest first. */
export function savedDrafts(): Draft[] {
  const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(DRAFT_PREFIX)) ?? [];
  return keys.flatMap((key) => attempt(() => parse(localStorage.getItem(key))) ?? []).sort((a, b) => b.time - a.time);
}

/** Keeps the draft for a reload, and for later visits too if it was edited. Throws if the browser refuses. */
export function saveDraft(draft: Draft, isEdited: boolean): void {
  const json = JSON.stringify(draft);
  sessionStorage.setItem(TAB_KEY, json);
  if (!isEdited) return;
  const key = DRAFT_PREFIX + draft.id;
  if (localStorage.getItem(key) === null)
    savedDrafts()
      .slice(MAX_DRAFTS - 1)
      .forEach(deleteDraft);
  localStorage.setItem(key, json);
}

export function deleteDraft(draft: Draft): void {
  localStorage.removeItem(DRAFT_PREFIX + draft.id);
}

function parse(json: string | null): Draft {
  const { id, time, project } = fieldsOf(JSON.parse(json ?? "null"));
  return { id: String(id), time: Number(time), project: readProject(project) };
}

/** Storage may be switched off or hold something else, and the page works without it. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
