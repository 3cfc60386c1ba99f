// Following a place from an earlier state of the project to the present one.

import type { Location } from "../core/protocol";
import { textOf, type Project } from "./project";

/** None if its line has been changed or removed, or can no longer be told from another. */
export function moved(place: Location, from: Project, to: Project): Location | undefined {
  const [old, now] = [textOf(from, place.path), textOf(to, place.path)];
  if (old === undefined || now === undefined) return undefined;
  if (old === now) return place;
  const [before, after, at] = [old.split("\n"), now.split("\n"), place.line - 1];
  const [own = "", shift] = [before[at], after.length - before.length];
  let line: number | undefined;
  if (before.slice(0, at + 1).every((text, index) => after[index] === text)) line = at;
  else if (before.slice(at).every((text, index) => after[at + index + shift] === text)) line = at + shift;
  else if ([before, after].every((lines) => lines.filter((text) => text === own).length === 1))
    line = after.indexOf(own);
  return line === undefined ? undefined : { ...place, line: line + 1, end_line: place.end_line + line - at };
}
