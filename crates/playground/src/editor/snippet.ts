// Makes a whole file of a kernel that was pasted alone, as documentation and forums show them.

import { javaLanguage } from "@codemirror/lang-java";

const API = "uk.ac.manchester.tornado.api";

/** Each package of the API, and the words that call for it. */
const PACKAGES = {
  "": /KernelContext|TaskGraph|ExecutionPlan|WorkerGrid|GridScheduler/,
  ".annotations": /@Parallel|@Reduce/,
  ".enums": /DataTransferMode/,
  ".exceptions": /\bDebug\./,
  ".math": /TornadoMath/,
  ".types": /\bHalfFloat\b/,
  ".types.arrays": /\wArray\b/,
  ".types.collections": /\bVector\w/,
  ".types.images": /\bImage\w/,
  ".types.matrix": /\bMatrix\w/,
  ".types.vectors": /\b(Byte|Short|Int|Half|Float|Double)\d/,
  ".types.volumes": /\bVolume\w/,
};

/** Whether the text uses TornadoVM without importing it. */
export function isSnippet(text: string): boolean {
  return !text.includes(API) && Object.values(PACKAGES).some((words) => words.test(text));
}

/** The snippet with its imports, and inside a class if its methods have none. */
export function completed(text: string): string {
  const top = javaLanguage.parser.parse(text).topNode;
  const headEnd = (top.getChildren("ImportDeclaration").at(-1) ?? top.getChild("PackageDeclaration"))?.to ?? 0;
  const needed = Object.entries(PACKAGES).filter(([, words]) => words.test(text));
  const imports = needed.map(([name]) => `import ${API}${name}.*;`).join("\n");
  const code = text
    .slice(headEnd)
    .replace(/^\s*\n/, "")
    .trimEnd();
  const indented = /^\s/.test(code) ? code : code.replace(/^(?=.)/gm, "    ");
  const hasType = ["Class", "Interface", "Enum"].some((kind) => top.getChild(`${kind}Declaration`));
  const body = hasType ? code : `class Snippet {\n${indented}\n}`;
  return `${[text.slice(0, headEnd), imports, body].filter(Boolean).join("\n\n")}\n`;
}
