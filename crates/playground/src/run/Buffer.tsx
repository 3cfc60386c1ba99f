// A buffer before and after the run, as a table or an image.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BufferView } from "../core/protocol";
import { count } from "../ui/Prose";
import { pixelsOf, type Grid } from "./pixels";

const ROWS_ON_A_PAGE = 8;
const FLAT_COLUMNS = 8;

/** A wider table is slow to draw. The rest of a row can be reached by choosing fewer columns. */
const MAX_COLUMNS = 256;

/** `isPartial` says that some threads did not run, so what was not written is no result. */
export function Buffer({ buffer, isPartial }: { buffer: BufferView; isPartial: boolean }) {
  const { shape, lanes } = buffer;
  const [elements, shown] = [shape.reduce((product, extent) => product * extent, 1), buffer.after.length / lanes];
  const width = shape.length > 1 ? shape.at(-1) : (buffer.row_length ?? undefined);
  const isWritten = buffer.written.includes(true);
  const [moment, setMoment] = useState("After");
  const [form, setForm] = useState(width ? "Image" : "Table");
  const [typedColumns, setTypedColumns] = useState("");
  const usualColumns = width ?? Math.min(FLAT_COLUMNS, elements);
  const columns = Math.max(1, Math.min(parseInt(typedColumns) || usualColumns, shown));
  const after =
    isPartial && isWritten ? buffer.after.map((it, at) => (buffer.written[at] ? it : undefined)) : buffer.after;
  const values = moment === "After" ? after : buffer.before;
  const grid = { values, element: buffer.element, lanes, columns, rows: Math.ceil(shown / columns) };
  return (
    <details class="card buffer" open={isWritten} aria-label={`Buffer ${buffer.path}`}>
      <summary>
        <strong>{buffer.path}</strong>{" "}
        <span class="muted">
          {shape.join(" × ") || 1} {buffer.element}
          {lanes > 1 && lanes},{" "}
          {isWritten ? "written" : isPartial ? "not written by the threads that ran" : "not written"}
          {shown < elements && ` (showing the first ${count(Math.floor(shown), "element")})`}
        </span>
      </summary>
      <div class="fixes">
        {isWritten && <Switch choices={["Before", "After"]} chosen={moment} onChoose={setMoment} />}
        <Switch choices={["Table", "Image"]} chosen={form} onChoose={setForm} />
        <span class="spacer" />
        <label class="muted">
          Columns{" "}
          <input
            inputMode="numeric"
            size={4}
            placeholder={String(usualColumns)}
            value={typedColumns}
            onInput={(event) => setTypedColumns(event.currentTarget.value)}
          />
        </label>
      </div>
      {form === "Image" ? (
        <Image grid={grid} name={buffer.path} />
      ) : (
        <Table
          key={columns}
          grid={grid}
          written={moment === "After" ? buffer.written : []}
          isFlat={columns !== width}
        />
      )}
    </details>
  );
}

function Switch(props: { choices: string[]; chosen: string; onChoose: (choice: string) => void }) {
  return (
    <span class="switch">
      {props.choices.map((choice) => (
        <button aria-pressed={choice === props.chosen} onClick={() => props.onChoose(choice)}>
          {choice}
        </button>
      ))}
    </span>
  );
}

/** A flat table heads each row with the index of its first element, and any other with the row's number. */
function Table({ grid, written, isFlat }: { grid: Grid; written: readonly boolean[]; isFlat: boolean }) {
  const { values, lanes, columns, rows } = grid;
  const [page, setPage] = useState(0);
  const pages = Math.ceil(rows / ROWS_ON_A_PAGE);
  const first = page * ROWS_ON_A_PAGE;
  const across = range(0, Math.min(columns, MAX_COLUMNS));
  function cell(element: number) {
    const [from, to] = [element * lanes, (element + 1) * lanes];
    const own = values.slice(from, to);
    const look = written.slice(from, to).includes(true) ? "written" : own.includes(undefined) ? "unknown" : "";
    return (
      <td class={look} title={`[${element}] = ${spelt(own, "not simulated")}`}>
        {spelt(own, "?")}
      </td>
    );
  }
  return (
    <>
      <div class="scroller" tabIndex={0}>
        <table class="values">
          <tr>
            <th />
            {across.map((column) => (
              <th scope="col">{isFlat ? `+${column}` : column}</th>
            ))}
          </tr>
          {range(first, Math.min(first + ROWS_ON_A_PAGE, rows)).map((row) => (
            <tr>
              <th scope="row">{isFlat ? row * columns : row}</th>
              {across.map((column) => cell(row * columns + column))}
            </tr>
          ))}
        </table>
      </div>
      {columns > MAX_COLUMNS && <p class="muted">Only the first {MAX_COLUMNS} columns are shown.</p>}
      {pages > 1 && (
        <label class="pager muted">
          Page {page + 1} of {pages}
          <input
            type="range"
            max={pages - 1}
            value={page}
            onInput={(event) => setPage(event.currentTarget.valueAsNumber)}
          />
        </label>
      )}
    </>
  );
}

function Image({ grid, name }: { grid: Grid; name: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointed, setPointed] = useState<string>();
  const { values, lanes, columns, rows } = grid;
  const { pixels, scale } = useMemo(() => pixelsOf(grid), [grid]);
  useLayoutEffect(() => {
    if (rows > 0) canvas.current?.getContext("2d")?.putImageData(new ImageData(pixels, columns, rows), 0, 0);
  }, [grid]);
  function point(event: MouseEvent, { clientWidth, clientHeight }: HTMLElement) {
    const row = Math.floor((event.offsetY / clientHeight) * rows);
    const column = Math.floor((event.offsetX / clientWidth) * columns);
    const from = (row * columns + column) * lanes;
    setPointed(`[${row}, ${column}] = ${spelt(values.slice(from, from + lanes), "not simulated")}`);
  }
  const legend = [
    scale,
    grid.element === "byte" && "bytes are read without their sign",
    values.includes(undefined) && "the hatched part was not simulated",
  ];
  return (
    <figure class="image">
      <canvas
        ref={canvas}
        role="img"
        aria-label={`${name} as an image`}
        width={columns}
        height={rows}
        style={{ width: `min(100%, ${(320 * columns) / rows}px)` }}
        onPointerMove={(event) => point(event, event.currentTarget)}
        onPointerLeave={() => setPointed(undefined)}
      />
      <figcaption class="muted">{pointed ?? legend.filter(Boolean).join("; ")}</figcaption>
    </figure>
  );
}

function spelt(values: Grid["values"], missing: string): string {
  return values.map((value) => value ?? missing).join(", ");
}

function range(from: number, to: number): number[] {
  return Array.from({ length: to - from }, (_, index) => from + index);
}
