/** A message of the core, with its `quoted` parts as code. It may quote the user, so nothing else in it is markup. */
export function Prose({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

/** The core words its messages for a terminal, with no capital and no full stop. A file's name keeps its case. */
export function capitalised(phrase: string): string {
  return phrase.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());
}

export function sentence(phrase: string): string {
  const text = capitalised(phrase);
  return /[.!?]$/.test(text) || text.includes("\n") ? text : `${text}.`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
