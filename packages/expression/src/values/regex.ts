import { showValue } from '@deltawright/schema';
import { invalidExpression, tooLarge, unsupported } from '../errors.ts';

const MAX_PATTERN_LENGTH = 10_000;
const LINE_ENDS = String.raw`\n\r\x85\u2028\u2029`;
/** Java's `$` also matches before a line end that is the last thing in the text. */
const END = String.raw`(?:$|(?=\r\n$)|(?<!\r)(?=\n$)|(?=[\r\x85\u2028\u2029]$))`;
const OUTSIDE_CLASS: Record<string, string> = {
  '.': `[^${LINE_ENDS}]`,
  $: END,
  '\\Z': END,
  '\\z': '(?:$)',
  '\\A': '(?:^)',
  '\\s': String.raw`[\t-\r ]`,
  '\\S': String.raw`[^\t-\r ]`,
  ']': '\\]',
  '}': '\\}',
};
const INSIDE_CLASS: Record<string, string> = {
  '\\s': String.raw`\t-\r\x20`,
  '\\S': String.raw`\0-\x08\x0e-\x1f!-\u{10ffff}`,
};
const SAME_ESCAPE = /^\\(?:[dDwWtnrf]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|[pP]\{[LMNPSZ][a-z]?\})$/;
const ESCAPE = String.raw`\\(?:[pP]\{\w*\}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|.)`;
const PIECE = new RegExp(
  String.raw`${ESCAPE}|\[\^?(?:\\.|[^\\\]])*\]|\(\?(?:[:=!]|<[=!]|\w*.)|(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?|.`,
  'gsu',
);
const CLASS_PIECE = new RegExp(`${ESCAPE}|&&|.`, 'gsu');

function refused(piece: string): Error {
  return unsupported(`${showValue(piece)} in a regular expression`);
}

/**
 * A Java pattern as a global RegExp that matches the same text. Whatever the two languages may read differently is
 * refused. `readsGroups` says that the caller uses what the groups captured.
 */
export function javaRegex(pattern: string, readsGroups = false): RegExp {
  if (pattern.length > MAX_PATTERN_LENGTH) {
    throw tooLarge(`has a pattern of more than ${MAX_PATTERN_LENGTH} characters`, 'Shorten it.');
  }
  const ignoresCase = pattern.startsWith('(?i)');
  // For each open group, whether it holds a capturing one.
  const open = [false];
  let closedCaptures = false;
  const source = pattern.slice(ignoresCase ? 4 : 0).replace(PIECE, (piece) => {
    const followsCaptures = closedCaptures;
    closedCaptures = piece === ')' && open.pop() === true;
    if (piece[0] === '(') {
      if (!/^\((?:\?(?:[:=!]|<[=!]))?$/.test(piece)) throw refused(piece);
      if (piece === '(') open.fill(true);
      open.push(false);
    } else if (/^[*+?{]/.test(piece)) {
      if (piece.length > 1 && piece.endsWith('+')) throw refused(piece);
      // JavaScript forgets the inner captures at each repetition, and Java keeps them.
      if (readsGroups && followsCaptures && piece[0] !== '?') throw refused('a group inside a repeated group');
    } else if (piece.length > 1 && piece[0] === '[') return characterClass(piece, ignoresCase);
    else if (Object.hasOwn(OUTSIDE_CLASS, piece)) return OUTSIDE_CLASS[piece];
    else if (piece[0] === '\\') return escaped(piece, ignoresCase);
    else if (ignoresCase && /^[a-z]$/i.test(piece)) return `[${piece.toLowerCase()}${piece.toUpperCase()}]`;
    return piece;
  });
  try {
    return new RegExp(source, 'gu');
  } catch (cause) {
    throw invalidExpression(`${showValue(pattern)} is not a valid regular expression.`, { cause });
  }
}

function escaped(piece: string, ignoresCase: boolean): string {
  if (/^\\[^a-zA-Z\d]$/u.test(piece)) return `\\u{${piece.codePointAt(1)?.toString(16)}}`;
  if (!SAME_ESCAPE.test(piece) || (ignoresCase && piece.length > 2)) throw refused(piece);
  return piece;
}

function characterClass(text: string, ignoresCase: boolean): string {
  const negation = text[1] === '^' ? '^' : '';
  const pieces: string[] = text.slice(1 + negation.length, -1).match(CLASS_PIECE) ?? [];
  if (pieces.length === 0 || pieces.includes('[') || pieces.includes('&&')) throw refused(text);
  const isSet = (piece = '') => /^\\[dDwWsSpP]/.test(piece);
  const members = pieces.map((piece, at) => {
    if (piece === '-' && isSet(pieces[at + 1]) && at > 0 && !isSet(pieces[at - 1])) throw refused(text);
    if (piece === '-' && (isSet(pieces[at - 1]) || isSet(pieces[at + 1]))) return '\\-';
    return INSIDE_CLASS[piece] ?? (piece[0] === '\\' ? escaped(piece, ignoresCase) : piece);
  });
  const listed = members.join('');
  return `[${negation}${ignoresCase ? otherCases(listed) : ''}${listed.replace(/^-/, '\\-')}]`;
}

/** Java's (?i) folds only ASCII letters. */
function otherCases(members: string): string {
  try {
    const listed = new RegExp(`[${members}]`, 'u');
    const letters = [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => letter + letter.toUpperCase());
    return letters.filter((both) => listed.test(both)).join('');
  } catch {
    throw refused(`[${members}]`);
  }
}
