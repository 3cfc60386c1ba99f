// Numbers as colours.

/** Values in rows of `columns` elements, each of `lanes` values. A value that was not simulated is missing. */
export interface Grid {
  values: readonly (string | undefined)[];
  element: string;
  lanes: number;
  columns: number;
  rows: number;
}

/** The colour of NaN and the infinities, which the scale cannot give. */
const NOT_FINITE = [255, 40, 90];

/**
 * Three or four lanes are red, green and blue. Otherwise the first lane goes from dark blue through teal to sand.
 * What was not simulated is left transparent.
 */
export function pixelsOf({ values, element, lanes, columns, rows }: Grid) {
  const channels = lanes === 3 || lanes === 4 ? 3 : 1;
  // Java has no unsigned byte, so a pixel's 255 is stored as -1.
  const numbers = values.map((value) => (element === "byte" && value ? Number(value) & 255 : numberOf(value)));
  const finite = numbers.filter((number, index) => index % lanes < channels && Number.isFinite(number));
  const [lowest, highest] = scaleOf(finite, channels > 1, element);
  const pixels = new Uint8ClampedArray(columns * rows * 4);
  for (let from = 0; from + lanes <= numbers.length; from += lanes) {
    if (values.slice(from, from + channels).includes(undefined)) continue;
    const levels = numbers.slice(from, from + channels).map((number) => (number - lowest) / (highest - lowest || 1));
    pixels.set([...colour(levels), 255], (from / lanes) * 4);
  }
  return { pixels, scale: describeScale(lowest, highest, channels > 1) };
}

function describeScale(lowest: number, highest: number, isColour: boolean): string {
  if (lowest > highest) return "No finite value";
  if (isColour) return `Red, green and blue, each from ${lowest} to ${highest}`;
  return lowest === highest ? `Dark is ${lowest}` : `From ${lowest} (dark) to ${highest} (light)`;
}

function numberOf(value: string | undefined): number {
  return value === "true" ? 1 : value === "false" ? 0 : Number(value);
}

/** Colours keep their usual scale where they lie within it, so that grey is not drawn as black. */
function scaleOf(numbers: number[], isColour: boolean, element: string): [number, number] {
  const lowest = numbers.reduce((a, b) => Math.min(a, b), Infinity);
  const highest = numbers.reduce((a, b) => Math.max(a, b), -Infinity);
  if (!isColour || lowest < 0 || highest > 255) return [lowest, highest];
  return [0, highest > 1 || element === "byte" ? 255 : 1];
}

function colour(levels: number[]): number[] {
  const [level = 0] = levels;
  if (!levels.every(Number.isFinite)) return NOT_FINITE;
  if (levels.length > 1) return levels.map((it) => 255 * it);
  return [12 + 240 * level ** 2.5, 24 + 220 * level ** 0.8, 56 + 150 * level ** 0.5];
}
