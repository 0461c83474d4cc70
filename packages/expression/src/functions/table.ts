import { COLLECTION_FUNCTIONS } from './collections.ts';
import { CONDITIONAL_FUNCTIONS } from './conditionals.ts';
import { DATE_FUNCTIONS } from './dates.ts';
import type { Definition, Functions } from './definition.ts';
import { MATH_FUNCTIONS } from './maths.ts';
import { PATTERN_FUNCTIONS } from './patterns.ts';
import { STRING_FUNCTIONS } from './strings.ts';

const TABLE: readonly Functions[] = [
  CONDITIONAL_FUNCTIONS,
  MATH_FUNCTIONS,
  STRING_FUNCTIONS,
  PATTERN_FUNCTIONS,
  DATE_FUNCTIONS,
  COLLECTION_FUNCTIONS,
];

/** By its name in lower case. A few operators are here too, under their symbols. */
export function findFunction(name: string): Definition | undefined {
  const entry = TABLE.find((group) => Object.hasOwn(group, name))?.[name];
  return typeof entry === 'string' ? findFunction(entry) : entry;
}

export function functionNames(): string[] {
  return TABLE.flatMap((group) => Object.keys(group)).filter((name) => /^\w+$/.test(name));
}
