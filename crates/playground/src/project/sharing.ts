// Ways into and out of the page: links, the browser's history and bug reports.

import { failure, findings, gaps, isSettled, report } from "../core/checks";
import type { Location } from "../core/protocol";
import { messageOf } from "../core/session";
import { copy } from "../ui/export";
import { notify } from "../ui/notice";
import { savedDraft } from "./drafts";
import { fromFragment, toFragment } from "./link";
import { draft, findDraft, openDraft, openProject, project, remember } from "./store";

/** Shows the project of the address: a link's, or the one that this step of the history showed before. */
export async function followAddress(): Promise<void> {
  if (location.hash) return openLink(location.hash);
  const earlier = typeof history.state === "string" ? findDraft(history.state) : undefined;
  if (earlier && earlier !== draft.value) openDraft(earlier);
  remember();
}

async function openLink(fragment: string): Promise<void> {
  const own = draft.value;
  try {
    if (!openProject(await fromFragment(fragment))) {
      remember();
      return;
    }
  } catch (error) {
    notify({
      text: `The link was not opened: ${messageOf(error)}. Your own work is unchanged.`,
      isProblem: true,
    });
    return;
  }
  history.replaceState(draft.value.id, "", fragment);
  if (own.id === draft.value.id || !savedDraft(own.id)) return;
  const action = { label: "Back to my work", run: () => openDraft(findDraft(own.id) ?? own) };
  notify({ text: "This is the link's project. Your own work is saved under Examples.", action });
}

export async function shareLink(): Promise<void> {
  const url = await link();
  history.replaceState(draft.value.id, "", url);
  await copy(url, "Link copied. It holds your files; nothing was uploaded.", "Copy the link from the address bar.");
}

export async function copyAsMarkdown(): Promise<void> {
  const { files } = project.value;
  const { tornadovm, backend } = (isSettled.value ? report.value?.target : undefined) ?? project.value;
  const target = `TornadoVM ${tornadovm ?? "not known"}, backend ${backend ?? "not known"}`;
  const known = `Findings\n\n${fenced("text", whatIsKnown())}`;
  const sections = [
    `Stormglass ${VERSION}, ${target} ([open in the playground](${await link()}))`,
    ...files.map(({ path, text }) => `\`${path}\`\n\n${fenced(path.endsWith(".java") ? "java" : "toml", text)}`),
    known,
  ];
  await copy(sections.join("\n\n") + "\n", "Copied the files and findings as Markdown.");
}

function whatIsKnown(): string {
  if (isSettled.value && failure.value) return failure.value;
  if (!isSettled.value || !report.value) return "not known: the check had not finished";
  const at = ({ path, line, column }: Location) => `${path}:${line}:${column}`;
  const lines = [
    ...findings.value.map((it) => `${at(it)}: ${it.severity}[${it.rule}]: ${it.message}`),
    ...report.value.problems.map((it) => `${it.path}: ${it.message}`),
    ...gaps.value.map((it) => `${at(it)}: not checked: ${it.message}`),
  ];
  return lines.join("\n") || (report.value.kernels.length > 0 ? "none" : "nothing was checked: no kernel was found");
}

async function link(): Promise<string> {
  return new URL(await toFragment(project.value), location.href).href;
}

/** The fence is longer than any run of backticks inside it. */
function fenced(language: string, text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}
