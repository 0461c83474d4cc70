import { type DeltaType, type Field, formatType } from '@deltawright/schema';
import { valueAt } from './json.ts';
import { type Path, withMetadata } from './schema-paths.ts';

export const TYPE_CHANGES = 'delta.typeChanges';

const INTEGERS = ['byte', 'short', 'integer', 'long'];

/** Whether the protocol allows the change, of types named as in a schema string. */
export function isWidening(from: string, to: string): boolean {
  if (from === 'float') return to === 'double';
  if (from === 'date') return to === 'timestamp_ntz';
  const rank = INTEGERS.indexOf(from);
  if (rank >= 0 && to === 'double') return from !== 'long';
  if (rank >= 0 && INTEGERS.includes(to)) return INTEGERS.indexOf(to) > rank;
  const old = rank >= 0 ? { whole: from === 'long' ? 20 : 10, scale: 0 } : digitsOf(from);
  const wide = digitsOf(to);
  return old !== undefined && wide !== undefined && wide.whole >= old.whole && wide.scale >= old.scale;
}

function digitsOf(name: string): { whole: number; scale: number } | undefined {
  const match = /^decimal\(\s*(\d+)\s*,\s*(\d+)\s*\)$/.exec(name);
  return match ? { whole: Number(match[1]) - Number(match[2]), scale: Number(match[2]) } : undefined;
}

export function typeChangesOf({ metadata }: Field): { from: string; to: string }[] {
  return [metadata[TYPE_CHANGES] ?? []].flat().map((change) => ({
    from: String(valueAt(change, ['fromType'])),
    to: String(valueAt(change, ['toType'])),
  }));
}

/** Besides widenings, old files stay readable where they hold no values, or only a length limit changed. */
export function isReadableChange({ from, to }: { from: string; to: string }): boolean {
  const isText = (name: string) => /^(string|(var)?char\(\d+\))$/.test(name);
  return from === to || from === 'void' || (isText(from) && isText(to)) || isWidening(from, to);
}

export function withTypeChange(
  field: Field,
  { from, to, inside, tableVersion }: { from: DeltaType; to: DeltaType; inside: Path; tableVersion?: number },
): Field {
  const fieldPath = inside.length > 0 ? inside.join('.') : undefined;
  const change = { fromType: formatType(from), toType: formatType(to), fieldPath, tableVersion };
  return withMetadata(field, { [TYPE_CHANGES]: [field.metadata[TYPE_CHANGES] ?? [], change].flat() });
}
