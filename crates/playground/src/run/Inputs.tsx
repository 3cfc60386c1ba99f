// The form of inputs. What the simulator inferred shows as placeholders, so a field holds only the user's own choice.

import type { SimulatedInput, SimulatedRun } from "../core/protocol";
import { copy } from "../ui/export";
import { Prose, sentence } from "../ui/Prose";
import { NOTHING_TYPED, type InputField, type LaunchField } from "./options";
import { run as runAgain, setTyped, typed } from "./state";

export function Inputs({ run }: { run?: SimulatedRun }) {
  if (!run) return null;
  const { launch } = typed.value;
  const field = (name: LaunchField, label: string, inferred: readonly number[]) =>
    inferred.length > 0 && (
      <Field
        label={label}
        inferred={inferred}
        text={launch[name]}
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
          {field("size", "Size", [run.size])}
          {field("seed", "Seed", [run.seed])}
          {field("global", "Global size", run.global_size)}
          {field("local", "Local size", run.local_size)}
        </div>
        {run.inputs.map((input) => (
          <Input key={input.path} input={input} />
        ))}
        <div class="fixes">
          <button class="primary">Run again</button>
          <button type="button" onClick={reset}>
            Reset
          </button>
          <span class="spacer" />
          <button type="button" class="quiet" onClick={() => void copy(run.entry, "Copied the inputs of this run.")}>
            Copy for stormglass.toml
          </button>
        </div>
      </form>
    </>
  );
}

function Input({ input }: { input: SimulatedInput }) {
  const { inputs } = typed.value;
  const fields = inputs.get(input.path);
  const field = (name: InputField, label: string, inferred: readonly number[]) => (
    <Field
      label={label}
      inferred={inferred}
      text={fields?.[name]}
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

function Field(props: { label: string; inferred: readonly number[]; text?: string; onType: (text: string) => void }) {
  return (
    <label>
      {props.label}
      <input
        value={props.text ?? ""}
        placeholder={props.inferred.join(", ")}
        spellcheck={false}
        onInput={(event) => props.onType(event.currentTarget.value)}
      />
    </label>
  );
}
