// The verdicts on the open file's plain loops, and the port of a method.

import { useEffect, useState } from "preact/hooks";
import { failure, gaps, isError, isSettled } from "../core/checks";
import type { Loop, Methods, PortDraft } from "../core/protocol";
import { messageOf, Session } from "../core/session";
import { addFile } from "../project/files";
import { openPath, project } from "../project/store";
import { download } from "../ui/export";
import { Failure, Gaps } from "../ui/Findings";
import { Icon } from "../ui/Icon";
import { Place, Places } from "../ui/Place";
import { Prose, sentence } from "../ui/Prose";
import { panel } from "../ui/view";

const session = new Session();

export function Port() {
  const path = openPath.value;
  const loops = useAnswer("loops", { path });
  if (failure.value) return <Failure text={failure.value} />;
  if (loops === undefined) return <p class="empty">Reading the loops…</p>;
  const errors = gaps.value.filter((gap) => gap.path === path && isError(gap));
  if (errors.length > 0) return <Gaps gaps={errors} tone="error" title="This file must compile before it is ported" />;
  if (typeof loops === "string") return <Failure text={sentence(loops)} />;
  if (loops.length === 0) return <p class="empty">{path} has no plain Java loop to port.</p>;
  return (
    <>
      {loops.map((loop) => (
        <LoopCard key={`${path}:${loop.line}:${loop.column}`} loop={loop} />
      ))}
    </>
  );
}

/** The core's answer about the code on show, or why there is none. An answer about earlier code is never given. */
function useAnswer<M extends "loops" | "port">(method: M, params: Methods[M]["params"]) {
  const [state, isReady, question] = [project.value, isSettled.value, JSON.stringify(params)];
  const [last, setLast] = useState<{ state: unknown; question: string; answer: Methods[M]["answer"] | string }>();
  useEffect(() => {
    if (!isReady) return;
    const answer = session.ask(state, { method, params }).catch(messageOf);
    void answer.then((answer) => setLast({ state, question, answer }));
  }, [state, isReady, question]);
  return last?.state === state && last.question === question ? last.answer : undefined;
}

function LoopCard({ loop }: { loop: Loop }) {
  const [isAsked, setAsked] = useState(false);
  const isSafe = loop.verdict !== "sequential" && loop.verdict !== "unknown";
  const reasons = loop.blockers.flatMap((it) => [{ ...it, label: sentence(it.message) }, ...it.related]);
  const notes = [...loop.assumptions.map((it) => `It assumes that ${it}`), ...(loop.work ? [loop.work.summary] : [])];
  return (
    <article class={`card loop ${isSafe ? "advice" : "warning"}`}>
      <div class="heading">
        <span class="severity">{loop.verdict}</span>
        <code>{loop.method}</code>
        <span class="spacer" />
        <Place location={loop} />
      </div>
      <p class="message">
        <Prose text={sentence(loop.reason)} />
      </p>
      <Places places={reasons.filter((it) => it.label !== sentence(loop.reason))} />
      {loop.depth === 1 &&
        notes.map((note) => (
          <p class="note">
            <Prose text={sentence(note)} />
          </p>
        ))}
      {isAsked && <Ported loop={loop} />}
      {isSafe && !isAsked && (
        <div class="fixes">
          <button class="primary" onClick={() => setAsked(true)}>
            Port to TornadoVM
          </button>
        </div>
      )}
    </article>
  );
}

function Ported({ loop: { path, line } }: { loop: Loop }) {
  const draft = useAnswer("port", { path, line });
  if (draft === undefined) return <p class="muted">Porting…</p>;
  if (typeof draft === "string") return <Failure text={sentence(draft)} />;
  if (draft.refusal) return <Failure text={`It cannot be ported: ${draft.refusal.label}.`} />;
  return <Draft draft={draft} />;
}

function Draft({ draft: { files, notes, findings, simulator } }: { draft: PortDraft }) {
  const [port, test] = files;
  if (!port || !test) return null;
  function add() {
    if (port && addFile({ path: port.name, text: port.text })) panel.value = "run";
  }
  return (
    <>
      <p>
        <strong>Simulator: {simulator.verdict}.</strong> <Prose text={sentence(simulator.reason)} />
      </p>
      <Places places={notes} />
      {findings.map((finding) => (
        <p class="note">
          <Prose text={`The port has a finding: ${finding.message}.`} />
        </p>
      ))}
      <div class="fixes">
        <button class="primary" onClick={add}>
          Add {port.name}
        </button>
        <button
          title="It compares the port with the original on your TornadoVM"
          onClick={() => download(test.name, test.text)}
        >
          <Icon name="download" /> Its test
        </button>
      </div>
    </>
  );
}
