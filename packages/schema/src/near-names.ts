import { quoteName } from './types.ts';

const MAX_LISTED = 12;
const MAX_COMPARED = 64;

/** A sentence for an error about an unknown name: the names that it may be a slip for, else the first few. */
export function suggestNames(name: string, known: readonly string[]): string {
  const wanted = letters(name);
  const near = known
    .map((each) => ({ each, distance: editDistance(wanted, letters(each)) }))
    .filter(({ distance }) => distance <= Math.min(3, Math.ceil(wanted.length / 3)))
    .sort((left, right) => left.distance - right.distance);
  if (near.length > 0) {
    const names = near.slice(0, 3).map(({ each }) => quoteName(each));
    return `Did you mean ${names.join(' or ')}?`;
  }
  const more = known.length > MAX_LISTED ? ` and ${known.length - MAX_LISTED} more` : '';
  return `There are: ${known.slice(0, MAX_LISTED).map(quoteName).join(', ')}${more}.`;
}

/** Whether the name is one slip of the hand from a known one: a letter added, lost or changed, or two swapped. */
export function isSlip(name: string, known: readonly string[]): boolean {
  const wanted = letters(name);
  const sorted = (text: string) => [...text].sort().join('');
  const isNear = (other: string) => editDistance(wanted, other) <= (sorted(other) === sorted(wanted) ? 2 : 1);
  // Short names are all near each other.
  return wanted.length > 3 && known.map(letters).some(isNear);
}

/** Makes `created_at` and `createdAt` the same. */
function letters(name: string): string {
  return name
    .slice(0, MAX_COMPARED)
    .toLowerCase()
    .replace(/[_\- ]/g, '');
}

function editDistance(left: string, right: string): number {
  let previous = Array.from({ length: right.length + 1 }, (_, index) => index);
  for (let i = 0; i < left.length; i++) {
    const current = [i + 1];
    for (let j = 0; j < right.length; j++) {
      current.push(Math.min(previous[j + 1] + 1, current[j] + 1, previous[j] + Number(left[i] !== right[j])));
    }
    previous = current;
  }
  return previous[right.length];
}
