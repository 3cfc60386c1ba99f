// The card that says what became of a run, and of which kernel.

import { findings, gaps } from "../core/checks";
import type { SimulatedRun, Simulation } from "../core/protocol";
import { Place } from "../ui/Place";
import { count, Prose, sentence } from "../ui/Prose";
import { panel } from "../ui/view";
import { shortName } from "./kernels";
import { whyOld, type Outcome } from "./state";

export function Verdict({ outcome }: { outcome: Outcome }) {
  const simulation = outcome.report?.results[0]?.simulator;
  const [old, run] = [whyOld(outcome), simulation?.run];
  const reason = simulation ? simulation.reason : (outcome.failure ?? "correct the marked inputs, and run again");
  const others = findings.value.filter((finding) => finding.severity !== "advice").length + gaps.value.length;
  const [tone, title] = headline(simulation, others > 0);
  return (
    <div class={`card verdict ${old ? "old" : tone}`} role="status">
      <p>
        <strong>{old ? `Old result: ${title.toLowerCase()}` : title}</strong>{" "}
        {run && <span class="muted">{extent(run)}</span>}
      </p>
      <p class="subject">
        {shortName(outcome.kernel)}
        {outcome.kernel.signature}
      </p>
      {old && <p>{old}</p>}
      {simulation?.verdict !== "failed" && reason && (
        <p>
          <Prose text={sentence(reason)} /> {simulation?.stopped_at && <Place location={simulation.stopped_at} />}
        </p>
      )}
      {simulation?.warnings.map((warning) => (
        <p>
          <Prose text={sentence(warning)} />
        </p>
      ))}
      {simulation?.verdict === "passed" && !old && others > 0 && (
        <p>
          The simulator follows Java, not TornadoVM's compiler, and looks at this kernel alone.{" "}
          <button class="link" onClick={() => (panel.value = "findings")}>
            See {count(others, "finding")}
          </button>
        </p>
      )}
    </div>
  );
}

function headline(simulation: Simulation | undefined, hasFindings: boolean): [tone: string, title: string] {
  if (!simulation) return ["error", "Not run"];
  const { verdict, does_not_compile, warnings, run } = simulation;
  if (verdict === "failed") return ["error", "Failed"];
  if (verdict !== "passed") return does_not_compile ? ["error", "Does not compile"] : ["warning", "No verdict"];
  if (run && run.threads_run < run.threads) return ["warning", "Passed on a sample"];
  return [warnings.length > 0 || hasFindings ? "warning" : "passed", "Passed"];
}

function extent({ threads, threads_run, writes, other_sizes }: SimulatedRun): string {
  const ran = threads_run < threads ? `${threads_run.toLocaleString("en")} of ` : "";
  const others = other_sizes.length > 0 ? `; also tried size ${other_sizes.join(", ")}` : "";
  return `${ran}${count(threads, "thread")} wrote ${count(writes, "value")}${others}`;
}
