// Ways into and out of the page: links and bug reports.

import { failure, findings } from "../core/checks";
import { messageOf } from "../core/session";
import { notify } from "../ui/notice";
import { copy } from "../ui/export";
import { fromFragment, toFragment } from "./link";
import { openProject, project } from "./store";

export async function openLink(): Promise<void> {
  const fragment = location.hash;
  if (!fragment) return;
  try {
    openProject(await fromFragment(fragment));
    history.replaceState(null, "", fragment);
  } catch (error) {
    notify({ text: `The link was not opened: ${messageOf(error)}. Your own work is unchanged.`, isProblem: true });
  }
}

export async function shareLink(): Promise<void> {
  const url = await link();
  history.replaceState(null, "", url);
  await copy(url, "Link copied. It holds your files; nothing was uploaded.", "Copy the link from the address bar.");
}

export async function copyAsMarkdown(): Promise<void> {
  const { files, tornadovm, backend } = project.value;
  const lines = findings.value.map(
    (it) => `${it.path}:${it.line}:${it.column}: ${it.severity}[${it.rule}]: ${it.message}`,
  );
  const target = `TornadoVM ${tornadovm ?? "not set"}, backend ${backend ?? "not set"}`;
  const sections = [
    `Stormglass ${VERSION}, ${target} ([open in the playground](${await link()}))`,
    ...files.map(({ path, text }) => `\`${path}\`\n\n${fenced(path.endsWith(".java") ? "java" : "toml", text)}`),
    `Findings\n\n${fenced("text", failure.value ?? (lines.join("\n") || "none"))}`,
  ];
  await copy(sections.join("\n\n") + "\n", "Copied the files and findings as Markdown.");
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
