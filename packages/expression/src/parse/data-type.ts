import { type DeltaType, field, MAX_DECIMAL_PRECISION, struct } from '@deltawright/schema';
import { invalidExpression, unsupported } from '../errors.ts';
import { arrayOf, decimal, mapOf } from '../types.ts';
import { type Identifier, variantOf } from './tree.ts';

const SIMPLE_TYPES: Record<string, DeltaType> = {
  boolean: { kind: 'boolean' },
  tinyint: { kind: 'byte' },
  byte: { kind: 'byte' },
  smallint: { kind: 'short' },
  short: { kind: 'short' },
  int: { kind: 'integer' },
  integer: { kind: 'integer' },
  bigint: { kind: 'long' },
  float: { kind: 'float' },
  real: { kind: 'float' },
  double: { kind: 'double' },
  string: { kind: 'string' },
  varchar: { kind: 'string' },
  char: { kind: 'string' },
  binary: { kind: 'binary' },
  date: { kind: 'date' },
  timestamp: { kind: 'timestamp' },
  timestamp_ltz: { kind: 'timestamp' },
  timestampntz: { kind: 'timestamp_ntz' },
};

/** The type of a CAST, from the parser's tree. */
export function readDataType(node: unknown): DeltaType {
  const [tag, body] = variantOf(node);
  switch (tag) {
    case 'Decimal':
    case 'Dec':
    case 'Numeric': {
      const [precision = 10, scale = 0] = [variantOf(body)[1] ?? []].flat().map(Number);
      if (precision >= 1 && precision <= MAX_DECIMAL_PRECISION && scale >= 0 && scale <= precision) {
        return decimal(precision, scale);
      }
      throw invalidExpression(`There is no decimal(${precision},${scale}). Precision is 1 to 38, and scale 0 to it.`);
    }
    case 'Array':
      if (variantOf(body)[0] !== 'AngleBracket') break;
      return arrayOf(readDataType(variantOf(body)[1]));
    case 'Map':
      return mapOf(readDataType((body as unknown[])[0]), readDataType((body as unknown[])[1]));
    case 'Struct': {
      const [fields] = body as [{ field_name?: Identifier; field_type: unknown }[]];
      return struct(
        fields.map((each, index) => field(each.field_name?.value ?? `col${index + 1}`, readDataType(each.field_type))),
      );
    }
    case 'Timestamp':
      if ((body as unknown[])[0] != null || (body as unknown[])[1] !== 'None') {
        throw unsupported('A timestamp type with a precision or zone', 'Write TIMESTAMP or TIMESTAMP_NTZ.');
      }
  }
  const name = (tag === 'Custom' ? (body as { Identifier: Identifier }[][])[0][0].Identifier.value : tag).toLowerCase();
  if (!Object.hasOwn(SIMPLE_TYPES, name)) throw unsupported(`The type ${name}`);
  return SIMPLE_TYPES[name];
}
