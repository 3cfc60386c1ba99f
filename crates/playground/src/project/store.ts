// The project on show, and every way to change it.

import { batch, signal } from "@preact/signals";
import { notice, notify } from "../ui/notice";
import { draftOfTab, newDraftId, saveDraft, savedDrafts } from "./drafts";
import { GALLERY } from "./gallery";
import { characters, faultOfName, MAX_CHARACTERS, MAX_FILES, TOO_LARGE } from "./project";
import type { Project, SourceFile } from "./project";

const restored = draftOfTab();

export const project = signal<Project>(restored?.project ?? savedDrafts()[0]?.project ?? GALLERY[0].project);
export const openPath = signal(firstPath(project.value));

/** It changes when another project is opened, but not with edits. */
export const draftId = signal(restored?.id ?? newDraftId());

let hasWarnedOfStorage = false;

export function openProject(opened: Project): void {
  batch(() => {
    // The copy makes it a change even when the same example is opened again.
    project.value = { ...opened };
    openPath.value = firstPath(opened);
    draftId.value = newDraftId();
    notice.value = undefined;
  });
  save(false);
}

export function change(changes: Partial<Project>): void {
  project.value = { ...project.value, ...changes };
  save(true);
}

export function setText(path: string, text: string): void {
  change({ files: project.value.files.map((file) => (file.path === path ? { path, text } : file)) });
}

export function addFile(file: SourceFile): boolean {
  const { files } = project.value;
  let fault = faultOfName(file.path, files);
  if (files.length === MAX_FILES) fault = `the playground holds at most ${MAX_FILES} files`;
  if (characters([...files, file]) > MAX_CHARACTERS) fault = TOO_LARGE;
  if (fault) notify({ text: `The file was not added: ${fault}.`, isProblem: true });
  else showFiles([...files, file], file.path);
  return !fault;
}

export function renameFile(from: string, path: string): boolean {
  const { files } = project.value;
  const others = files.filter((file) => file.path !== from);
  const fault = faultOfName(path, others);
  const renamed = files.map((file) => (file.path === from ? { ...file, path } : file));
  if (fault) notify({ text: `The file was not renamed: ${fault}.`, isProblem: true });
  else showFiles(renamed, path);
  return !fault;
}

export function removeFile(path: string): void {
  const removed = project.value.files.find((file) => file.path === path);
  const files = project.value.files.filter((file) => file !== removed);
  if (!removed || !files[0]) return;
  showFiles(files, files[0].path);
  notify({ text: `Deleted \`${path}\`.`, action: { label: "Undo", run: () => addFile(removed) } });
}

function showFiles(files: SourceFile[], path: string): void {
  batch(() => {
    // A complaint about an earlier name no longer applies.
    notice.value = undefined;
    change({ files });
    openPath.value = path;
  });
}

function firstPath({ files }: Project): string {
  return files[0]?.path ?? "";
}

function save(isEdited: boolean): void {
  // A link in the address bar would no longer match the page, and a reload would go back to it.
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  try {
    saveDraft({ id: draftId.value, time: Date.now(), project: project.value }, isEdited);
    hasWarnedOfStorage = false;
  } catch {
    if (hasWarnedOfStorage || !isEdited) return;
    hasWarnedOfStorage = true;
    const text = "The browser's storage is full or switched off, so your work is not saved. Share keeps it in a link.";
    notify({ text, isProblem: true });
  }
}
