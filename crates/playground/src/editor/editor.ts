// The editor. It shows the open file, reports edits to the store, and keeps each file's undo history.

import { historyField, isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { findings, gaps, inOrder, type Found } from "../core/checks";
import type { Fix, Location } from "../core/protocol";
import { characters, MAX_CHARACTERS, textOf, TOO_LARGE } from "../project/project";
import { opening, openPath, project, setText } from "../project/store";
import { notify } from "../ui/notice";
import { companionsOf, type JointFix } from "./joint";
import { findingsAtCursor, markCode, rangeOf } from "./marks";
import { editing } from "./setup";

const view = new EditorView();

/** Those of the files that are not on show. */
const states = new Map<string, EditorState>();
let jointFixes: JointFix[] = [];

export function mountEditor(parent: HTMLElement): void {
  parent.append(view.dom);
  let shown = { opened: -1, path: "" };
  effect(() => {
    const [opened, path] = [opening.value, openPath.value];
    states.set(shown.path, view.state);
    if (opened !== shown.opened) {
      states.clear();
      jointFixes = [];
    }
    untracked(() => view.setState(stateOf(path, shown.path)));
    shown = { opened, path };
    return effect(() => markCode(view, path, findings.value, gaps.value, applyFix));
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

/** Where the selection starts, if the user is in the editor. */
export function cursor(): Pick<Location, "path" | "line" | "column"> | undefined {
  const { from } = view.state.selection.main;
  const line = view.state.doc.lineAt(from);
  const isInEditor = view.contentDOM === document.activeElement;
  return isInEditor ? { path: openPath.value, line: line.number, column: from - line.from + 1 } : undefined;
}

/** The edits are one step of undo, in however many files. */
export function applyFix(finding: Found, fix: Fix): void {
  const paths = new Set(fix.edits.map((edit) => edit.path));
  if ([...paths].some((path) => textOf(finding.project, path) !== textOf(project.value, path))) {
    notify({ text: "The code has changed since that fix was offered. Try again.", isProblem: true });
    return;
  }
  const texts = [...paths].map((path) => {
    openPath.value = path;
    const before = view.state.doc.toString();
    const edits = fix.edits.filter((edit) => edit.path === path);
    const changes = view.state.changes(edits.map((edit) => ({ ...rangeOf(view.state.doc, edit), insert: edit.text })));
    let anchor = 0;
    changes.iterChangedRanges((_from, _to, _start, end) => (anchor = end));
    view.dispatch({ changes, selection: { anchor }, scrollIntoView: true, annotations: isolateHistory.of("full") });
    return [path, { before, after: view.state.doc.toString() }] as const;
  });
  if (texts.length > 1) jointFixes.push(new Map(texts));
  view.focus();
}

function fixAtCursor(): boolean {
  const finding = findingsAtCursor(view.state).find((it) => it.fixes.length > 0);
  if (finding?.fixes[0]) applyFix(finding, finding.fixes[0]);
  else notify({ text: "No finding on this line has a fix." });
  return true;
}

/** Goes to the next or the previous mark, through all the files and round again. */
function step(direction: 1 | -1): boolean {
  const here = cursor();
  const places = [...findings.value, ...gaps.value].sort((a, b) => direction * inOrder(a, b));
  const next = places.find((place) => here && direction * inOrder(place, here) > 0) ?? places[0];
  if (next) reveal(next);
  return true;
}

function report(path: string, update: ViewUpdate): void {
  if (!update.docChanged) return;
  setText(path, update.state.doc.toString());
  for (const other of update.transactions.flatMap((it) => companionsOf(it, path, jointFixes))) {
    const state = states.get(other.path);
    if (!state || [state.doc.toString(), textOf(project.value, other.path)].some((text) => text !== other.expected)) {
      notify({ text: `That fix also changed \`${other.path}\`, which has been edited since.`, isProblem: true });
      continue;
    }
    other.command({
      state,
      dispatch(transaction) {
        states.set(other.path, transaction.state);
        setText(other.path, transaction.newDoc.toString());
      },
    });
  }
}

/** A file keeps its cursor and its undo history while another is on show, and when it is renamed. */
function stateOf(path: string, pathBefore: string): EditorState {
  const doc = textOf(project.value, path) ?? "";
  const [own, before] = [states.get(path), states.get(pathBefore)];
  if (own?.doc.toString() === doc) return own;
  const isRenamed = textOf(project.value, pathBefore) === undefined && before?.doc.toString() === doc;
  const [extensions, fields] = [extensionsOf(path), { history: historyField }];
  if (isRenamed) return EditorState.fromJSON(before.toJSON(fields), { extensions }, fields);
  return EditorState.create({ doc, extensions });
}

function extensionsOf(path: string): Extension {
  return [
    keymap.of([
      { key: "Mod-.", run: fixAtCursor },
      { key: "F8", run: () => step(1), shift: () => step(-1) },
    ]),
    editing(path),
    EditorState.transactionFilter.of((change) => (!change.docChanged || fits(path, change.newDoc) ? change : [])),
    EditorView.updateListener.of((update) => report(path, update)),
  ];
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
