import { civilFromDays, formatTimestamp, parseTimestamp, showValue } from '@deltawright/schema';
import { unsupported } from '../errors.ts';
import { daysOf, weekday } from './time.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
/** Where each letter's two digits stand in `-MM-ddTHH:mm:ss.SSSSSS`. */
const PLACES: Record<string, number> = { M: 1, d: 4, H: 7, m: 10, s: 13 };
const FRACTION = 16;

type Piece = { readonly text: string } | { readonly letters: string };

function piecesOf(pattern: string, known: RegExp): Piece[] {
  return Array.from(pattern.matchAll(/'([^']+)'|([a-zA-Z])\2*|./gs), ([piece, quoted]) => {
    if (quoted || !/[a-z'[\]{}#]/i.test(piece)) return { text: quoted ?? piece };
    if (!known.test(piece)) throw unsupported(`${showValue(piece)} in this pattern for a time`);
    return { letters: piece };
  });
}

/** Formats as Spark does, in UTC and English. */
export function timeFormatter(pattern: string): (micros: bigint) => string {
  const pieces = piecesOf(pattern, /^(?:yyyy|yy|M{1,4}|dd?|HH?|hh?|mm?|ss?|S{1,6}|E{1,4}|a)$/);
  return (micros) => {
    const text = formatTimestamp(micros);
    const year = text.slice(0, text.indexOf('-', 1));
    const rest = text.slice(year.length);
    const write = (letters: string) => {
      const [letter, count] = [letters[0], letters.length];
      const named = (name: string) => (count === 4 ? name : name.slice(0, 3));
      if (letter === 'y') return count === 2 ? year.slice(-2) : year;
      if (letter === 'S') return rest.slice(FRACTION, FRACTION + count);
      if (letter === 'E') return named(DAYS[weekday(daysOf(micros))]);
      if (letter === 'M' && count > 2) return named(MONTHS[civilFromDays(daysOf(micros)).month - 1]);
      const at = PLACES[letter] ?? PLACES.H;
      const number = Number(rest.slice(at, at + 2));
      if (letter === 'a') return number < 12 ? 'AM' : 'PM';
      return String(letter === 'h' ? number % 12 || 12 : number).padStart(count, '0');
    };
    return pieces.map((piece) => ('text' in piece ? piece.text : write(piece.letters))).join('');
  };
}

/** Reads the whole text, as UTC unless the pattern has an offset. Undefined if it does not fit. */
export function timeParser(pattern: string): (text: string) => bigint | undefined {
  const pieces = piecesOf(pattern, /^(?:yyyy|yy|M{1,3}|dd?|HH?|mm?|ss?|S{1,6}|XXX)$/);
  const used = pieces.flatMap((piece) => ('letters' in piece ? piece.letters[0] : []));
  if (new Set(used).size < used.length) throw unsupported('A pattern that reads one part of a time twice');
  const source = pieces.map((piece) => {
    if ('text' in piece) return piece.text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    const { letters } = piece;
    const digits = letters[0] === 'S' ? `1,${letters.length}` : letters.length === 1 ? '1,2' : letters.length;
    const form = letters === 'XXX' ? String.raw`Z|[+-]\d\d:\d\d` : letters === 'MMM' ? '[a-z]{3}' : `\\d{${digits}}`;
    return `(?<${letters[0]}>${form})`;
  });
  const regex = new RegExp(`^${source.join('')}$`, 'i');
  return (text) => {
    const match = regex.exec(text);
    if (!match) return undefined;
    const { y = '1970', M = '1', d = '1', H = '0', m = '0', s = '0', S = '0', X = '' } = match.groups ?? {};
    const month = M.length < 3 ? M : MONTHS.findIndex((name) => name.toLowerCase().startsWith(M.toLowerCase())) + 1;
    const two = (part: string | number) => String(part).padStart(2, '0');
    return parseTimestamp(`${y.padStart(4, '20')}-${two(month)}-${two(d)}T${two(H)}:${two(m)}:${two(s)}.${S}${X}`)
      ?.micros;
  };
}
