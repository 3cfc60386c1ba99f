// The stand-alone Java test of the chosen kernel, with the inputs of the Run panel.

import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { failure } from "../core/checks";
import type { HarnessFile, Kernel } from "../core/protocol";
import { messageOf, Session } from "../core/session";
import { viewing } from "../editor/setup";
import { project } from "../project/store";
import { copy, download } from "../ui/export";
import { Failure, NoKernels } from "../ui/Findings";
import { Icon } from "../ui/Icon";
import { sentence } from "../ui/Prose";
import { optionsOf } from "./options";
import { choose, chosen, idOf, kernels, shortName, typed } from "./state";

const session = new Session();

export function Harness() {
  const [kernel, all] = [chosen.value, kernels.value ?? []];
  const file = useHarness(kernel);
  if (failure.value) return <Failure text={failure.value} />;
  if (!kernel) return kernels.value ? <NoKernels /> : null;
  function pick({ selectedIndex }: HTMLSelectElement) {
    if (all[selectedIndex]) choose(all[selectedIndex]);
  }
  return (
    <>
      <p class="muted">A Java program that runs the kernel on your TornadoVM and checks the result.</p>
      <div class="fixes">
        <select aria-label="Kernel" value={idOf(kernel)} onChange={(event) => pick(event.currentTarget)}>
          {all.map((it) => (
            <option key={idOf(it)} value={idOf(it)}>
              {shortName(it)}
              {all.some((other) => other !== it && other.name === it.name) && it.signature}
            </option>
          ))}
        </select>
        <span class="spacer" />
        {typeof file === "object" && (
          <>
            <button onClick={() => void copy(file.text, `Copied ${file.file_name}.`)}>
              <Icon name="copy" /> Copy
            </button>
            <button onClick={() => download(file.file_name, file.text)}>
              <Icon name="download" /> Download
            </button>
          </>
        )}
      </div>
      {file === undefined && <p class="empty">Writing…</p>}
      {typeof file === "string" && <Failure text={sentence(file)} />}
      {typeof file === "object" && <Listing file={file} />}
    </>
  );
}

/** The file, or why there is none. It follows each thorough check, since that renews the kernel. */
function useHarness(kernel: Kernel | undefined): HarnessFile | string | undefined {
  const [written, setWritten] = useState<{ id: string; file: HarnessFile | string }>();
  useEffect(() => {
    if (!kernel) return;
    const id = idOf(kernel);
    const write = async () => session.ask(project.value, { method: "harness", params: optionsOf(id, typed.value) });
    void write()
      .catch(messageOf)
      .then((file) => setWritten({ id, file }));
  }, [kernel]);
  return kernel && written?.id === idOf(kernel) ? written.file : undefined;
}

function Listing({ file }: { file: HarnessFile }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const extensions = [viewing(file.file_name), EditorState.readOnly.of(true)];
    // The imports alone would fill the view.
    const scrollTo = EditorView.scrollIntoView(Math.max(0, file.text.indexOf("/**")), { y: "start" });
    const view = new EditorView({ doc: file.text, extensions, scrollTo, parent: parent.current ?? undefined });
    return () => view.destroy();
  }, [file.file_name, file.text]);
  return <div class="listing" ref={parent} />;
}
