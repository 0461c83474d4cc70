import { type DeltaType, parseTimestamp } from '@deltawright/schema';
import type { DecimalMark } from '../options.ts';
import { dateIn, hasShortYear, writtenTime } from './dates.ts';
import { fitsDouble, isAccountantsNegative, looksLikeCode, notFinite, numberType, plainNumber } from './numbers.ts';
import type { Spelling } from './spelling.ts';
import { meansNull } from './values.ts';

const TEXT: DeltaType = { kind: 'string' };

/** A type for each column of trimmed texts, which have no empty ones. Whatever is in doubt stays text. */
export function typesOfTexts(columns: readonly (readonly string[])[], spelling: Spelling): DeltaType[] {
  const values = columns.map((texts) => texts.filter((text) => !meansNull(text)));
  const marks = values.map((texts) => possibleMarks(texts, spelling));
  const shown = new Set(marks.flatMap((each) => (each.length === 1 ? each : [])));
  const usual: DecimalMark = spelling.expectsPoint ? 'point' : 'comma';
  // A file has one decimal mark, so where columns disagree, some are lists or versions: 1,2 or 1.2.
  const [fileMark] = shown.size === 1 ? shown : [usual];
  return values.map((texts, at) => {
    if (texts.length === 0) return columns[at].length === 0 ? { kind: 'void' } : TEXT;
    if (texts.every((text) => /^(?:true|false)$/i.test(text))) return { kind: 'boolean' };
    if (texts.every(isAccountantsNegative)) return TEXT;
    if (!marks[at].includes(fileMark)) return timeType(texts, spelling) ?? TEXT;
    const plains = texts.flatMap((text) => plainNumber(text, fileMark) ?? []);
    if (plains.length === texts.length) return numberType(plains);
    // The others are NaN or infinite.
    return plains.length > 0 && plains.every(fitsDouble) ? { kind: 'double' } : TEXT;
  });
}

/** The decimal marks under which every text is a number. */
function possibleMarks(texts: readonly string[], { givenMark, expectsPoint }: Spelling): DecimalMark[] {
  const marks: DecimalMark[] = givenMark ? [givenMark] : ['point', 'comma'];
  const possible = marks.filter((mark) =>
    texts.every(
      (text) => (plainNumber(text, mark) !== undefined && !looksLikeCode(text)) || notFinite(text) !== undefined,
    ),
  );
  // Dots alone, as in 192.168.100.200, are no sign of decimal commas where points are expected.
  const restsOnDots = possible[0] === 'comma' && !givenMark && !texts.some((text) => text.includes(','));
  return restsOnDots && expectsPoint ? [] : possible;
}

/** The first text that is no number or date, if most are: a units row or an error cell, which keeps a column text. */
export function strayText(texts: readonly string[]): string | undefined {
  const isStray = (text: string) =>
    !meansNull(text) && !plainNumber(text, 'point') && !plainNumber(text, 'comma') && !writtenTime(text);
  const first = texts.slice(0, 100);
  return 3 * first.filter(isStray).length <= first.length ? texts.find(isStray) : undefined;
}

/** The type for texts that are all dates or times. */
export function timeType(texts: readonly string[], { zone }: Pick<Spelling, 'zone'>): DeltaType | undefined {
  let hasTime = false;
  let hasZone = false;
  for (const text of texts) {
    const written = writtenTime(text);
    // 1.2.10 and 10-11-12 are more likely a version and a code.
    if (!written || (hasShortYear(written) && !written.time && /^[\d.-]+$/.test(text))) return undefined;
    if (!written.orders.some((order) => dateIn(written, order))) return undefined;
    if (!parseTimestamp(`1970-01-01${written.time}`)?.exact) return undefined;
    hasTime ||= written.time !== '';
    hasZone ||= written.hasZone;
  }
  if (!hasTime) return { kind: 'date' };
  return { kind: hasZone || zone ? 'timestamp' : 'timestamp_ntz' };
}
