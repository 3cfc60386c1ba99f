// The form of inputs. What the simulator inferred shows as placeholders, so a field holds only the user's own choice.

import { useId } from "preact/hooks";
import type { RefusedField, SimulatedInput, SimulatedRun } from "../core/protocol";
import { copy } from "../ui/export";
import { count, Prose, sentence } from "../ui/Prose";
import { NOTHING_TYPED, type InputField, type LaunchField } from "./options";
import { run as runAgain, setTyped, typed, whyOld, type Outcome } from "./state";

export function Inputs({ outcome }: { outcome: Outcome }) {
  const run = outcome.report?.results[0]?.simulator.run ?? undefined;
  const form = run ?? outcome.form;
  if (!form) return null;
  const { launch } = typed.value;
  const complaints = [...outcome.refused, ...(run ? surplusValues(outcome, run) : [])];
  const field = (name: LaunchField, label: string, inferred: readonly number[]) => (
    <Field
      label={label}
      inferred={inferred}
      text={launch[name]}
      complaint={complaints.find((it) => it.input === null && it.field === name)}
      onType={(text) => setTyped({ ...typed.value, launch: { ...launch, [name]: text } })}
    />
  );
  function submit(event: Event) {
    event.preventDefault();
    void runAgain();
  }
  function reset() {
    setTyped(NOTHING_TYPED);
    void runAgain();
  }
  return (
    <>
      <h2>
        Inputs <span class="muted">Grey values are inferred. Type over them.</span>
      </h2>
      <form class="card inputs" onSubmit={submit}>
        <div class="fields">
          {field("size", "Size", [form.size])}
          {field("seed", "Seed", run ? [run.seed] : [])}
          {form.global_size.length > 0 && field("global", "Global size", form.global_size)}
          {form.local_size.length > 0 && field("local", "Local size", form.local_size)}
        </div>
        {form.inputs.map((input) => (
          <Input key={input.path} input={input} complaints={complaints.filter((it) => it.input === input.path)} />
        ))}
        <div class="fixes">
          <button class="primary">Run again</button>
          <button type="button" onClick={reset}>
            Reset
          </button>
          <span class="spacer" />
          <button
            type="button"
            class="quiet"
            disabled={!run || whyOld(outcome) !== undefined}
            title="The inputs of the run on show"
            onClick={() => void copy(run?.entry ?? "", "Copied the inputs of this run.")}
          >
            Copy for stormglass.toml
          </button>
        </div>
      </form>
    </>
  );
}

/** A buffer's length is settled only by the run, so this cannot be refused before it. */
function surplusValues({ typed }: Outcome, run: SimulatedRun): RefusedField[] {
  return run.buffers.flatMap(({ path, shape, lanes }) => {
    const room = shape.reduce((product, extent) => product * extent, lanes);
    const given = (typed.inputs.get(path)?.values ?? "").split(",").filter((it) => it.trim()).length;
    const message = `the buffer holds ${count(room, "value")}, so the rest were not used`;
    return given > room ? [{ input: path, field: "values", message }] : [];
  });
}

function Input({ input, complaints }: { input: SimulatedInput; complaints: readonly RefusedField[] }) {
  const { inputs } = typed.value;
  const fields = inputs.get(input.path);
  const field = (name: InputField, label: string, inferred: readonly number[]) => (
    <Field
      label={label}
      inferred={inferred}
      text={fields?.[name]}
      isWide={name === "values"}
      complaint={complaints.find((it) => it.field === name)}
      onType={(text) =>
        setTyped({ ...typed.value, inputs: new Map(inputs).set(input.path, { ...fields, [name]: text }) })
      }
    />
  );
  return (
    <div class="input" role="group" aria-label={input.path}>
      <p>
        <code>
          {input.java_type} <strong>{input.path}</strong>
        </code>{" "}
        <span class="muted">
          <Prose text={sentence(input.reason)} />
        </span>
      </p>
      <div class="fields">
        {!input.shape && field("value", "Value", input.value === null ? [] : [input.value])}
        {input.shape?.length ? field("length", input.shape.length > 1 ? "Shape" : "Length", input.shape) : null}
        {input.shape && field("range", "Range", input.range ?? [])}
        {input.shape && field("values", "First values", [])}
      </div>
    </div>
  );
}

interface FieldProps {
  label: string;
  inferred: readonly number[];
  text?: string;
  isWide?: boolean;
  complaint?: RefusedField;
  onType: (text: string) => void;
}

function Field({ label, inferred, text = "", isWide, complaint, onType }: FieldProps) {
  const id = useId();
  const placeholder = inferred.join(", ");
  return (
    <>
      <label class={isWide ? "wide" : ""}>
        {label}
        <input
          value={text}
          placeholder={placeholder}
          style={{ "--characters": (text || placeholder).length }}
          spellcheck={false}
          aria-invalid={complaint !== undefined}
          aria-describedby={complaint && id}
          onInput={(event) => onType(event.currentTarget.value)}
        />
      </label>
      {complaint && (
        <p id={id} class="complaint">
          <Prose text={`${label}: ${complaint.message}.`} />
        </p>
      )}
    </>
  );
}
