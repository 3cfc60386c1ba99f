// The editor. It shows the open file, reports edits to the store, and keeps each file's undo history.

import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { findings, type Found } from "../core/checks";
import type { Fix, Location } from "../core/protocol";
import { characters, MAX_CHARACTERS, textOf, TOO_LARGE } from "../project/project";
import { draftId, openPath, project, setText } from "../project/store";
import { notify } from "../ui/notice";
import { findingsAtCursor, markFindings, rangeOf } from "./marks";
import { editing } from "./setup";
import { completed } from "./snippet";

const view = new EditorView();

export function mountEditor(parent: HTMLElement): void {
  parent.append(view.dom);
  const states = new Map<string, EditorState>();
  let shown = { draft: "", path: "" };
  effect(() => {
    const [draft, path] = [draftId.value, openPath.value];
    if (draft === shown.draft) states.set(shown.path, view.state);
    else states.clear();
    shown = { draft, path };
    const text = textOf(project.peek(), path) ?? "";
    const kept = states.get(path);
    untracked(() => view.setState(kept?.doc.toString() === text ? kept : newState(path, text)));
    return effect(() => markFindings(view, path, findings.value, applyFix));
  });
}

/** Opens the file and selects the stretch. */
export function reveal(location: Location): void {
  if (textOf(project.value, location.path) === undefined) return;
  openPath.value = location.path;
  const { from, to } = rangeOf(view.state.doc, location);
  view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  view.focus();
}

/** Each file's edits are one step of its undo history. */
export function applyFix(finding: Found, fix: Fix): void {
  const paths = new Set(fix.edits.map((edit) => edit.path));
  if ([...paths].some((path) => textOf(finding.project, path) !== textOf(project.value, path))) {
    notify({ text: "The code has changed since that fix was offered. Try again.", isProblem: true });
    return;
  }
  for (const path of paths) {
    openPath.value = path;
    const edits = fix.edits.filter((edit) => edit.path === path);
    const changes = view.state.changes(edits.map((edit) => ({ ...rangeOf(view.state.doc, edit), insert: edit.text })));
    let anchor = 0;
    changes.iterChangedRanges((_from, _to, _start, end) => (anchor = end));
    view.dispatch({ changes, selection: { anchor }, scrollIntoView: true, annotations: isolateHistory.of("full") });
  }
  view.focus();
}

/** Gives the open file the class and imports that it lacks, as one step of its undo history. */
export function completeSnippet(): void {
  const changes = { from: 0, to: view.state.doc.length, insert: completed(view.state.doc.toString()) };
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
  view.focus();
}

function fixAtCursor(): boolean {
  const finding = findingsAtCursor(view.state).find((it) => it.fixes.length > 0);
  if (finding?.fixes[0]) applyFix(finding, finding.fixes[0]);
  else notify({ text: "No finding on this line has a fix." });
  return true;
}

function newState(path: string, doc: string): EditorState {
  const extensions = [
    keymap.of([{ key: "Mod-.", run: fixAtCursor }]),
    editing(path),
    EditorState.transactionFilter.of((change) => (!change.docChanged || fits(path, change.newDoc) ? change : [])),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) setText(path, update.state.doc.toString());
    }),
  ];
  return EditorState.create({ doc, extensions });
}

function fits(path: string, doc: Text): boolean {
  const others = project.peek().files.filter((file) => file.path !== path);
  if (characters(others) + doc.length <= MAX_CHARACTERS) return true;
  notify({
    text: `That text was not added: ${TOO_LARGE}. \`stormglass check\` takes whole projects.`,
    isProblem: true,
  });
  return false;
}
