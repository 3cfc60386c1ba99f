// The Run panel: the kernels, and what became of the last simulation.

import { useLayoutEffect, useRef } from "preact/hooks";
import { failure, findings } from "../core/checks";
import type { BufferView, Kernel, SimulatedRun, Simulation } from "../core/protocol";
import { project } from "../project/store";
import { Failure, FindingCard, NoKernels, Place } from "../ui/Findings";
import { Icon } from "../ui/Icon";
import { count, Prose, sentence } from "../ui/Prose";
import { panel } from "../ui/view";
import { Buffer } from "./Buffer";
import { Inputs } from "./Inputs";
import { RacePicture } from "./RacePicture";
import { choose, chosen, idOf, isRunning, kernels, lastRun, outcome, run, shortName, stop } from "./state";
import type { Outcome } from "./state";

const INVITATION = "Run makes up inputs for a kernel and simulates its threads, here in the browser.";

export function Run() {
  const result = useRef<HTMLDivElement>(null);
  // A failure or a complaint about an input could lie above the form, or below the editor on a narrow screen.
  useLayoutEffect(() => {
    if (outcome.value?.report?.results[0]?.simulator.verdict === "passed") return;
    result.current?.querySelector(".card")?.scrollIntoView({ block: "nearest" });
  }, [outcome.value]);
  if (failure.value) return <Failure text={failure.value} />;
  if (kernels.value?.length === 0) return <NoKernels />;
  return (
    <>
      <div class="kernels">
        {kernels.value?.map((kernel) => (
          <KernelRow key={idOf(kernel)} kernel={kernel} />
        ))}
      </div>
      <div class="outcome" ref={result} aria-busy={isRunning.value}>
        {outcome.value ? (
          <Result {...outcome.value} />
        ) : (
          <p class="empty">{isRunning.value ? "Simulating…" : INVITATION}</p>
        )}
      </div>
    </>
  );
}

function KernelRow({ kernel }: { kernel: Kernel }) {
  const isChosen = kernel === chosen.value;
  const canStop = isChosen && isRunning.value;
  function start() {
    choose(kernel);
    void run();
  }
  return (
    <div class="kernel" aria-current={isChosen}>
      <span>
        <strong>{shortName(kernel)}</strong>
        <span class="muted">{kernel.signature}</span>
      </span>
      <button aria-label={canStop ? "Stop" : `Run ${shortName(kernel)}`} onClick={canStop ? stop : start}>
        <Icon name={canStop ? "close" : "run"} /> {canStop ? "Stop" : "Run"}
      </button>
    </div>
  );
}

/** The form keeps its place whatever the outcome, so that it keeps the focus too. Advice comes after the values. */
function Result({ project: simulated, report, failure = "the kernel was not run" }: Outcome) {
  const simulation = report?.results[0]?.simulator;
  const cards = (isAdvice: boolean) =>
    report?.findings.map((finding, index) => {
      if ((finding.severity === "advice") !== isAdvice) return null;
      const race = simulation?.run?.witnesses.find((it) => it.finding === index && it.around.length > 0);
      return <FindingCard finding={finding} figure={race && <RacePicture race={race} project={simulated} />} />;
    });
  return (
    <>
      {simulation ? (
        <Verdict simulation={simulation} isStale={simulated !== project.value} />
      ) : (
        <Failure text={sentence(failure)} />
      )}
      {cards(false)}
      <Inputs run={lastRun.value} />
      {simulation?.run && <Values run={simulation.run} />}
      {cards(true)}
    </>
  );
}

function Verdict({ simulation, isStale }: { simulation: Simulation; isStale: boolean }) {
  const { verdict, reason, stopped_at, run } = simulation;
  const [tone, title] =
    verdict === "passed"
      ? ["passed", "Passed"]
      : verdict === "failed"
        ? ["error", "Failed"]
        : ["warning", "No verdict"];
  const others = findings.value.filter((finding) => finding.severity !== "advice").length;
  return (
    <div class={`card verdict ${tone}`} role="status">
      <p>
        <strong>{title}</strong> {run && <span class="muted">{extent(run)}</span>}
      </p>
      {verdict !== "failed" && reason && (
        <p>
          <Prose text={sentence(reason)} /> {stopped_at && <Place location={stopped_at} />}
        </p>
      )}
      {verdict === "passed" && !isStale && others > 0 && (
        <p>
          The simulator follows Java, not TornadoVM's compiler.{" "}
          <button class="link" onClick={() => (panel.value = "findings")}>
            See {count(others, "finding")}
          </button>
        </p>
      )}
      {isStale && <p class="muted">The code has changed since this run.</p>}
    </div>
  );
}

function extent({ threads, threads_run, writes, other_sizes }: SimulatedRun): string {
  const ran = threads_run < threads ? `${threads_run.toLocaleString("en")} of ` : "";
  const others = other_sizes.length > 0 ? `; also tried size ${other_sizes.join(", ")}` : "";
  return `${ran}${count(threads, "thread")} wrote ${count(writes, "value")}${others}`;
}

function Values({ run }: { run: SimulatedRun }) {
  const isWritten = (buffer: BufferView) => Number(buffer.written.includes(true));
  return (
    <>
      {run.output.length > 0 && <h2>Printed</h2>}
      {run.output.length > 0 && (
        <pre class="printed" tabIndex={0}>
          {run.output.map((line) => (
            <div>
              <span class="muted">thread {line.thread}: </span>
              {line.text.trimEnd()}
            </div>
          ))}
          {run.output_left_out > 0 && <div class="muted">and {count(run.output_left_out, "more line")}</div>}
        </pre>
      )}
      {run.buffers.length > 0 && <h2>Buffers</h2>}
      {run.buffers
        .toSorted((a, b) => isWritten(b) - isWritten(a))
        .map((buffer) => (
          <Buffer key={`${buffer.path} ${buffer.shape.join()}`} buffer={buffer} size={run.size} />
        ))}
    </>
  );
}
