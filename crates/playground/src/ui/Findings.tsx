import type { ComponentChildren } from "preact";
import { failure, findings, gaps, isError, isSettled, report, type Found, type Gap } from "../core/checks";
import type { Finding } from "../core/protocol";
import { applyFix } from "../editor/editor";
import { change } from "../project/store";
import { overridden, PICKERS, SETTINGS } from "../project/target";
import { once } from "./click";
import { Icon } from "./Icon";
import { Place, Places } from "./Place";
import { capitalised, count, Prose, sentence } from "./Prose";
import { openRule, panel } from "./view";

/** More cards than this slow down typing, and nobody reads them. The editor still marks them all. */
const MAX_SHOWN = 100;

export function Findings() {
  if (failure.value) return <Failure text={failure.value} />;
  const [all, problems] = [findings.value, report.value?.problems ?? []];
  const [errors, unchecked] = [gaps.value.filter(isError), gaps.value.filter((gap) => !isError(gap))];
  return (
    <>
      <Overrides />
      {problems.map((problem) => (
        <Failure key={problem.path} text={`${problem.path} was ${problem.message}.`} />
      ))}
      <Gaps gaps={errors} tone="error" title="This code does not compile, so the check is incomplete" />
      {all.length + problems.length + gaps.value.length === 0 && <NoFindings />}
      {all.slice(0, MAX_SHOWN).map((finding) => (
        <FindingCard finding={finding}>
          <Fixes finding={finding} />
        </FindingCard>
      ))}
      {all.length > MAX_SHOWN && <p class="muted">And {count(all.length - MAX_SHOWN, "more finding")}.</p>}
      <Gaps gaps={unchecked} tone="warning" title={`${count(unchecked.length, "place")} could not be checked`} />
    </>
  );
}

export function Gaps(props: { gaps: Gap[]; tone: string; title: string }) {
  if (props.gaps.length === 0) return null;
  return (
    <div class={`card gaps ${props.tone}`}>
      <p class="message">{props.title}</p>
      <Places places={props.gaps.slice(0, MAX_SHOWN).map((gap) => ({ ...gap, label: sentence(gap.message) }))} />
    </div>
  );
}

function Overrides() {
  return SETTINGS.map((name) => {
    const written = overridden(name);
    if (!written) return null;
    return (
      <div class="card advice">
        <p>
          <Prose text={`The ${PICKERS[name]} picker overrides \`${written}\` in \`stormglass.toml\`.`} />{" "}
          <button class="link" onClick={() => change({ [name]: null })}>
            Use the file's choice
          </button>
        </p>
      </div>
    );
  });
}

function NoFindings() {
  const kernels = report.value?.kernels.length;
  if (kernels === undefined) return <p class="empty">Checking…</p>;
  if (kernels === 0) return <NoKernels />;
  return (
    <div class="empty">
      <span class={isSettled.value ? "seal" : "seal waiting"}>
        <Icon name="check" />
      </span>
      <h2>No findings</h2>
      <p>
        Stormglass found nothing wrong in {count(kernels, "kernel")}. It does not look for every error that javac does.
      </p>
    </div>
  );
}

export function NoKernels() {
  const hasNews = findings.value.length + gaps.value.length > 0;
  return (
    <div class="empty">
      <h2>No kernels yet</h2>
      <p>
        <Prose text="A kernel is a method with a `@Parallel` loop, a `@Reduce` parameter or a `KernelContext`, or one that a `.task(...)` names. It needs its class and its imports." />
      </p>
      <button onClick={() => (panel.value = hasNews ? "findings" : "examples")}>
        {hasNews ? "See the findings" : "See the examples"}
      </button>
      <button onClick={() => (panel.value = "port")}>Port a plain loop</button>
    </div>
  );
}

export function Failure({ text }: { text: string }) {
  const [headline = "", ...details] = text.split("\n");
  return (
    <div class="card error" role="alert">
      <p class="message">
        <Prose text={headline} />
      </p>
      {details.length > 0 && <pre>{details.join("\n")}</pre>}
    </div>
  );
}

/** A `figure` takes the place of the list of related lines. */
export function FindingCard(props: { finding: Finding; figure?: ComponentChildren; children?: ComponentChildren }) {
  const { finding, figure, children } = props;
  function explain() {
    openRule.value = finding.rule;
    panel.value = "rules";
  }
  return (
    <article class={`card finding ${finding.severity}`}>
      <div class="heading">
        <span class="severity">{finding.severity}</span>
        <button class="link" title="Read about this rule" onClick={explain}>
          {finding.rule}
        </button>
        <span class="spacer" />
        <Place location={finding} />
      </div>
      <p class="message">
        <Prose text={capitalised(finding.message)} />
      </p>
      {figure ?? <Places places={finding.related} />}
      {finding.notes.map((note) => (
        <p class="note">
          <Prose text={sentence(note)} />
        </p>
      ))}
      <p class="help">
        <Prose text={sentence(finding.help)} />
      </p>
      {children}
    </article>
  );
}

function Fixes({ finding }: { finding: Found }) {
  const { suppression } = finding;
  return (
    <div class="fixes">
      {finding.fixes.map((fix) => (
        <>
          <button class="primary" onClick={once(() => applyFix(finding, fix))}>
            <span>
              <Prose text={fix.title} />
            </span>
          </button>
          {!fix.keeps_meaning && <span class="muted">may change results</span>}
        </>
      ))}
      <span class="spacer" />
      {suppression && (
        <button class="quiet" title={suppression.title} onClick={once(() => applyFix(finding, suppression))}>
          Suppress
        </button>
      )}
    </div>
  );
}

/** How many findings and unchecked places a file has, or the project, in the colour of the worst. */
export function Badge({ path }: { path?: string }) {
  const isCounted = (place: { path: string }) => path === undefined || place.path === path;
  const levels = [
    ...findings.value.filter(isCounted).map((finding) => finding.severity),
    ...gaps.value.filter(isCounted).map((gap) => (isError(gap) ? "error" : "warning")),
  ];
  const worst = (["error", "warning", "advice"] as const).find((level) => levels.includes(level));
  return worst ? <span class={`badge ${worst}`}>{levels.length}</span> : null;
}
