import { type DeltaType, type Field, field, MAX_DECIMAL_PRECISION, sameType, struct } from '@deltawright/schema';
import { fieldFor } from './names.ts';

/** Each kind can stand for those before it. */
const LADDERS: readonly (readonly DeltaType['kind'][])[] = [
  ['byte', 'short', 'integer', 'long', 'float', 'double', 'decimal'],
  ['date', 'timestamp_ntz', 'timestamp'],
];

/** The columns of two files together. A value that the result cannot hold is still refused when it is loaded. */
export function widenFields(known: readonly Field[], more: readonly Field[]): Field[] {
  const fields = [...known];
  for (const each of more) {
    const earlier = fieldFor(known, each.name);
    if (earlier) fields[known.indexOf(earlier)] = field(earlier.name, widen(earlier.type, each.type));
    else fields.push(each);
  }
  return fields;
}

function widen(left: DeltaType, right: DeltaType): DeltaType {
  if (right.kind === 'void' || sameType(left, right)) return left;
  if (left.kind === 'void') return right;
  if (left.kind === 'struct' && right.kind === 'struct') return struct(widenFields(left.fields, right.fields));
  if (left.kind === 'array' && right.kind === 'array') return { ...left, element: widen(left.element, right.element) };
  const ladder = LADDERS.find((kinds) => kinds.includes(left.kind) && kinds.includes(right.kind));
  if (!ladder) return { kind: 'string' };
  const wider = ladder.indexOf(left.kind) > ladder.indexOf(right.kind) ? left : right;
  if (wider.kind !== 'decimal') return wider.kind === 'float' ? { kind: 'double' } : wider;
  const scale = Math.max(...[left, right].map((type) => (type.kind === 'decimal' ? type.scale : 0)));
  return { kind: 'decimal', precision: MAX_DECIMAL_PRECISION, scale };
}

/** Where no value was seen, any text will fit. */
export function withoutVoid(type: DeltaType): DeltaType {
  switch (type.kind) {
    case 'void':
      return { kind: 'string' };
    case 'array':
      return { ...type, element: withoutVoid(type.element) };
    case 'map':
      return { ...type, value: withoutVoid(type.value) };
    case 'struct':
      return struct(type.fields.map((each) => field(each.name, withoutVoid(each.type))));
    default:
      return type;
  }
}
