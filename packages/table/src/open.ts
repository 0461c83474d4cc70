import type { Snapshot } from '@deltawright/core';
import {
  DeltaError,
  findField,
  formatType,
  parseSchema,
  type StructType,
  sameType,
  showValue,
  suggestNames,
} from '@deltawright/schema';
import { checkOptions } from './check-options.ts';
import { namesOf } from './columns.ts';
import { type Connection, Handle } from './handle.ts';
import type { OpenOptions } from './options.ts';
import { snapshotAt } from './time-travel.ts';

export async function openTable(connection: Connection, options: OpenOptions = {}): Promise<Handle> {
  checkOptions('open', options, ['storage', 'version', 'timestamp', 'schema', 'autoCompact', 'signal']);
  const expected = options.schema && parseSchema(options.schema);
  const handle = new Handle(connection);
  handle.pinned = await snapshotAt(handle, options, options.signal);
  const snapshot = await handle.snapshotToRead(options.signal);
  if (expected) checkHasColumns(snapshot, expected);
  return handle;
}

/** The table may have more columns, as others may add some. Rows are typed by what is checked here. */
export function checkHasColumns({ schema }: Snapshot, expected: StructType): void {
  const mismatch = (problem: string) =>
    new DeltaError('DELTA_SCHEMA_MISMATCH', `${problem} Correct the schema option, or check the table's location.`);
  for (const { name, type, nullable } of expected.fields) {
    const actual = findField(schema.fields, name);
    if (actual?.name !== name) {
      throw mismatch(`The table has no column ${showValue(name)}. ${suggestNames(name, namesOf(schema.fields))}`);
    }
    if (!sameType(actual.type, type)) {
      throw mismatch(`The table's column ${showValue(name)} is ${formatType(actual.type)}, not ${formatType(type)}.`);
    }
    if (actual.nullable && !nullable) throw mismatch(`The table's column ${showValue(name)} may hold null.`);
  }
}
