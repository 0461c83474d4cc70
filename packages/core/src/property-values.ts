import { MS_PER_DAY } from '@deltawright/schema';

/** Largest first. Months and years have no fixed length, and Spark refuses them too. */
const MS_PER_UNIT: Readonly<Record<string, number>> = {
  week: 7 * MS_PER_DAY,
  day: MS_PER_DAY,
  hour: 3_600_000,
  minute: 60_000,
  second: 1000,
  millisecond: 1,
  microsecond: 0.001,
};

// Each parser gives undefined for text that it cannot read.

export function parseBoolean(text: string): boolean | undefined {
  const folded = text.trim().toLowerCase();
  return folded === 'true' ? true : folded === 'false' ? false : undefined;
}

/** A 32-bit integer of at least `minimum`. */
export function parseInteger(text: string, minimum: number): number | undefined {
  const value = /^[+-]?\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
  return value >= minimum && value < 2 ** 31 ? value : undefined;
}

/** `134217728` or `128mb`, in bytes. */
export function parseByteSize(text: string): number | undefined {
  const match = /^(\d+) ?([kmgt]?)b?$/.exec(text.trim().toLowerCase());
  const bytes = match ? Number(match[1]) * 1024 ** ['', 'k', 'm', 'g', 't'].indexOf(match[2]) : 0;
  return bytes > 0 && Number.isSafeInteger(bytes) ? bytes : undefined;
}

/** `interval 1 week` or `2 days 12 hours`, in milliseconds. */
export function parseDuration(text: string): number | undefined {
  const words = text.trim().toLowerCase().split(/\s+/);
  if (words[0] === 'interval') words.shift();
  if (words.length === 0 || words.length % 2 !== 0) return undefined;
  let ms = 0;
  for (let i = 0; i < words.length; i += 2) {
    const unit = words[i + 1].replace(/s$/, '');
    if (!/^\d+(\.\d+)?$/.test(words[i]) || !Object.hasOwn(MS_PER_UNIT, unit)) return undefined;
    ms += Number(words[i]) * MS_PER_UNIT[unit];
  }
  return ms <= Number.MAX_SAFE_INTEGER ? Math.ceil(ms) : undefined;
}

/** `36 hours`: a whole number of the largest unit that fits. */
export function formatDuration(ms: number): string {
  const [unit, length] = Object.entries(MS_PER_UNIT).find(([, each]) => ms >= each && ms % each === 0) ?? ['hour', 1];
  return `${ms / length} ${unit}${ms === length ? '' : 's'}`;
}

/** ``a, s.b, `odd name` `` as paths of names. */
export function parseColumnList(text: string): string[][] | undefined {
  if (text.trim() === '') return [];
  const part = /\s*(?:`((?:[^`]|``)+)`|([^\s`.,]+))\s*([.,]|$)/y;
  const paths: string[][] = [[]];
  for (let match = part.exec(text); match; match = part.exec(text)) {
    const [, quoted, bare, separator] = match;
    paths[paths.length - 1].push(bare ?? quoted.replaceAll('``', '`'));
    if (separator === '') return paths;
    if (separator === ',') paths.push([]);
  }
  return undefined;
}

export function parseChoice<Choice extends string>(text: string, choices: readonly Choice[]): Choice | undefined {
  return choices.find((choice) => choice.toLowerCase() === text.trim().toLowerCase());
}
