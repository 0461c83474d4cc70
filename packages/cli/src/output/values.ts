import { type DeltaType, VariantScalar } from '@deltawright/schema';

const NUMBER_KINDS = new Set(['byte', 'short', 'integer', 'long', 'float', 'double', 'decimal']);

export function isNumeric(type: DeltaType | undefined): boolean {
  return type !== undefined && NUMBER_KINDS.has(type.kind);
}

/** A value that is not null, as a cell shows it: nested values and variants as JSON, and bytes as Base64. */
export function textOf(value: unknown, type?: DeltaType): string {
  if (type?.kind === 'variant') return jsonOf(value);
  if (typeof value === 'number') return numberText(value, type);
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  return typeof value === 'object' ? jsonOf(value, type) : String(value);
}

/** JSON in which numbers keep all their digits. NaN and the infinities, which JSON lacks, are strings. */
export function jsonOf(value: unknown, type?: DeltaType): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'string') return type?.kind === 'decimal' ? value : JSON.stringify(value);
  if (typeof value === 'number') return Number.isFinite(value) ? numberText(value, type) : `"${value}"`;
  if (typeof value !== 'object') return String(value);
  if (value instanceof Uint8Array) return `"${textOf(value)}"`;
  if (value instanceof VariantScalar) return scalarJson(value);
  if (Array.isArray(value)) {
    const element = type?.kind === 'array' ? type.element : undefined;
    return `[${value.map((item) => jsonOf(item, element))}]`;
  }
  if (value instanceof Map) {
    const map = type?.kind === 'map' ? type : undefined;
    return `{${Array.from(value, ([key, item]) => member(textOf(key, map?.key), item, map?.value))}}`;
  }
  const fields = type?.kind === 'struct' ? type.fields : [];
  const typeOf = (name: string) => fields.find((field) => field.name === name)?.type;
  return `{${Object.entries(value).map(([name, item]) => member(name, item, typeOf(name)))}}`;
}

function member(name: string, value: unknown, type: DeltaType | undefined): string {
  return `${JSON.stringify(name)}:${jsonOf(value, type)}`;
}

function scalarJson({ type, text }: VariantScalar): string {
  const isNumber = NUMBER_KINDS.has(type) && Number.isFinite(Number(text));
  return isNumber || type === 'null' ? text : JSON.stringify(text);
}

/** The fewest digits that give the same value again: a float's 0.1 is not shown as 0.10000000149011612. */
function numberText(value: number, type: DeltaType | undefined): string {
  if (Object.is(value, -0)) return '-0.0';
  for (let digits = 1; type?.kind === 'float' && digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}
