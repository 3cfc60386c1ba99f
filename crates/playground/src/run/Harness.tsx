// The stand-alone Java test of the chosen kernel, with the inputs of the Run panel.

import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { failure, isSettled } from "../core/checks";
import type { HarnessFile, Kernel } from "../core/protocol";
import { messageOf, Session } from "../core/session";
import { viewing } from "../editor/setup";
import { project } from "../project/store";
import { copy, download } from "../ui/export";
import { Failure, NoKernels } from "../ui/Findings";
import { Icon } from "../ui/Icon";
import { sentence } from "../ui/Prose";
import { chosen, chosenKey, kernels, shortName } from "./kernels";
import { prepare } from "./options";
import { typed } from "./state";

const session = new Session();

export function Harness() {
  const [kernel, all] = [chosen.value, kernels.value ?? []];
  const file = useHarness(kernel);
  if (failure.value) return <Failure text={failure.value} />;
  if (!kernel) return kernels.value ? <NoKernels /> : null;
  return (
    <>
      <p class="muted">
        A Java program that runs the kernel on your TornadoVM and checks the result.
        {typeof file === "object" && ` Its size is ${file.size.toLocaleString("en")}.`}
        {typeof file === "object" &&
          !typed.value.launch.size?.trim() &&
          " That may be more than Run shows, since some faults need several work-groups. Type a Size under Run to choose it."}
      </p>
      <div class="fixes">
        <select
          aria-label="Kernel"
          value={kernel.key}
          onChange={(event) => (chosenKey.value = event.currentTarget.value)}
        >
          {all.map((it) => (
            <option key={it.key} value={it.key}>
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

/** The file, or why there is none. One that was written for earlier code is never given. */
function useHarness(kernel: Kernel | undefined): HarnessFile | string | undefined {
  const [written, setWritten] = useState<{ kernel: Kernel; file: HarnessFile | string }>();
  // Each thorough check renews the kernel.
  useEffect(() => {
    if (!kernel) return;
    void write(kernel)
      .catch(messageOf)
      .then((file) => setWritten({ kernel, file }));
  }, [kernel]);
  return isSettled.value && written?.kernel === kernel ? written?.file : undefined;
}

async function write(kernel: Kernel): Promise<HarnessFile> {
  const state = project.value;
  const { options, refused } = await prepare(session, state, kernel, typed.value);
  if (refused[0]) throw new Error(`an input under Run needs correcting: ${refused[0].message}`);
  return session.ask(state, { method: "harness", params: options });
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
