// The project on show: opening it, changing it and saving it.

import { batch, signal } from "@preact/signals";
import { notice, notify } from "../ui/notice";
import { draftOfTab, keepInTab, newDraft, saveDraft, savedDraft, savedDrafts, type Draft } from "./drafts";
import { GALLERY } from "./gallery";
import { isSame, type Project } from "./project";

const restored = draftOfTab();

/** The project on show, under the identity that it is saved with. */
export const draft = signal(restored?.draft ?? savedDrafts()[0] ?? newDraft(GALLERY[0].project));
export const project = signal(draft.value.project);
export const openPath = signal(firstPath(project.value));

/** It rises when another project is opened, but not with edits. */
export const opening = signal(0);

/** Whether the browser refused the last edit, so that this tab has the only copy. */
export const isUnsaved = signal(restored?.isUnsaved ?? false);

/** What this tab last read from the storage or wrote to it. Anything else there is another tab's work. */
let stored = draft.value.project;

/** The projects that this page has left, for the browser's Back button. */
const visited = new Map<string, Draft>();

/** A project that equals a draft is that draft. Gives whether it was opened. */
export function openProject(opened: Project): boolean {
  const known = [draft.value, ...savedDrafts()].find((it) => isSame(it.project, opened));
  return openDraft(known ?? newDraft(opened));
}

export function openDraft(opened: Draft): boolean {
  const isOnShow = opened === draft.value;
  if (isUnsaved.value && !isOnShow && !confirm("Your work is not saved, and will be lost. Open the other project?")) {
    return false;
  }
  visited.set(draft.value.id, draft.value);
  batch(() => {
    draft.value = opened;
    // The copy makes it a change even when the same project is opened again.
    project.value = { ...opened.project };
    openPath.value = firstPath(opened.project);
    opening.value++;
    isUnsaved.value &&= isOnShow;
    notice.value = undefined;
  });
  if (!isOnShow) stored = opened.project;
  remember();
  return true;
}

/** The latest state of a project that was on show, or is saved. */
export function findDraft(id: string): Draft | undefined {
  return id === draft.value.id ? draft.value : (savedDraft(id) ?? visited.get(id));
}

export function change(changes: Partial<Project>): void {
  const changed = { ...project.value, ...changes };
  const found = savedDraft(draft.value.id)?.project;
  const isContested = found !== undefined && !isSame(found, stored);
  const edited = isContested ? newDraft(changed) : { id: draft.value.id, time: Date.now(), project: changed };
  const isSaved = saveDraft(edited);
  if (isSaved) stored = changed;
  if (!isSaved && !isUnsaved.value) {
    const text = "The browser's storage is full or switched off, so your work is not saved. Share keeps it in a link.";
    notify({ text, isProblem: true });
  } else if (isContested) {
    const text =
      "Another tab has changed this project, so this one is now a draft of its own. The other is under Examples.";
    notify({ text, isProblem: true });
  }
  batch(() => {
    draft.value = edited;
    project.value = changed;
    isUnsaved.value = !isSaved;
  });
  remember();
}

export function setText(path: string, text: string): void {
  change({ files: project.value.files.map((file) => (file.path === path ? { path, text } : file)) });
}

/** Keeps the project for a reload, and names it in the browser's history. */
export function remember(): void {
  keepInTab(draft.value, isUnsaved.value);
  // A link in the address bar would no longer match the page, and a reload would go back to it.
  if (location.hash || history.state !== draft.value.id) {
    history.replaceState(draft.value.id, "", location.pathname + location.search);
  }
}

function firstPath({ files }: Project): string {
  return files[0]?.path ?? "";
}
