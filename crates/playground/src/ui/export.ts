// Handing text to the user.

import { notify } from "./notice";

export async function copy(text: string, done: string, otherwise = ""): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ text: done });
  } catch {
    notify({ text: `The browser did not allow copying. ${otherwise}`, isProblem: true });
  }
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
