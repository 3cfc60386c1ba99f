// The pickers and `stormglass.toml` can both name the target, and whichever was changed last decides.

import { untracked } from "@preact/signals";
import { config } from "../core/checks";
import type { ConfigSummary } from "../core/protocol";
import { notify } from "../ui/notice";
import { change, project } from "./store";

export const PICKERS = { tornadovm: "TornadoVM", backend: "Backend" } as const;
export const SETTINGS = Object.keys(PICKERS) as (keyof typeof PICKERS)[];

/** The file's choice, if a picker takes its place with another. The core spells `spirv` as `SPIR-V`. */
export function overridden(name: keyof typeof PICKERS): string | undefined {
  const [picked, written] = [project.value[name], config.value?.[name]];
  const plain = (choice: string) => choice.toLowerCase().replaceAll("-", "");
  return picked && written && plain(picked) !== plain(written) ? written : undefined;
}

/** Clears a picker when an edit to the file names another choice. */
export function letConfigDecide(): void {
  let before: ConfigSummary | undefined;
  config.subscribe((now) => {
    if (now?.error && before) return;
    const edited = SETTINGS.filter((name) => before && now?.[name] && now[name] !== before[name]);
    before = now;
    for (const name of edited.filter((name) => project.peek()[name] !== null)) {
      untracked(() => change({ [name]: null }));
      notify({ text: `The ${PICKERS[name]} picker now follows \`stormglass.toml\`.` });
    }
  });
}
