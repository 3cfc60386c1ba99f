// Numbers as colours.

/** Values in rows of `columns` elements, each of `lanes` values. */
export interface Grid {
  values: readonly string[];
  lanes: number;
  columns: number;
  rows: number;
}

/** The colour of NaN and the infinities, which the scale cannot give. */
const NOT_FINITE = [255, 40, 90];

/** Three or four lanes are red, green and blue. Otherwise the first lane goes from dark blue through teal to sand. */
export function pixelsOf({ values, lanes, columns, rows }: Grid) {
  const channels = lanes === 3 || lanes === 4 ? 3 : 1;
  const numbers = values.map((value) => (value === "true" ? 1 : value === "false" ? 0 : Number(value)));
  const finite = numbers.filter((number, index) => index % lanes < channels && Number.isFinite(number));
  const lowest = finite.reduce((a, b) => Math.min(a, b), Infinity);
  const highest = finite.reduce((a, b) => Math.max(a, b), -Infinity);
  const pixels = new Uint8ClampedArray(columns * rows * 4);
  for (let from = 0; from + lanes <= numbers.length; from += lanes) {
    const levels = numbers.slice(from, from + channels).map((number) => (number - lowest) / (highest - lowest || 1));
    pixels.set([...colour(levels), 255], (from / lanes) * 4);
  }
  return { pixels, lowest, highest };
}

function colour(levels: number[]): number[] {
  const [level = 0] = levels;
  if (!levels.every(Number.isFinite)) return NOT_FINITE;
  if (levels.length > 1) return levels.map((it) => 255 * it);
  return [12 + 240 * level ** 2.5, 24 + 220 * level ** 0.8, 56 + 150 * level ** 0.5];
}
