import { type Batch, batchToRows, readSource, type SourceOptions } from '@deltawright/columnar';
import { parseSchema, type SchemaSpec } from '@deltawright/schema';

export function optionsFor(schema: SchemaSpec, options: Partial<SourceOptions> = {}): SourceOptions {
  return { fields: parseSchema(schema).fields, extraFields: 'refuse', omitted: 'null', ...options };
}

export async function batchesOf(source: any, schema: SchemaSpec, options?: Partial<SourceOptions>): Promise<Batch[]> {
  const batches = [];
  for await (const batch of readSource(source, optionsFor(schema, options))) batches.push(batch);
  return batches;
}

export async function rowsOf(source: any, schema: SchemaSpec, options?: Partial<SourceOptions>): Promise<any[]> {
  return (await batchesOf(source, schema, options)).flatMap((batch) => batchToRows(batch));
}

/** The rows that were kept, and `index column` for each of the others. */
export async function sift(source: any, schema: SchemaSpec, options?: Partial<SourceOptions>) {
  const refused: string[] = [];
  const rows = await rowsOf(source, schema, {
    ...options,
    onInvalidRow: (_, error) => void refused.push(`${error.row} ${error.column}`),
  });
  return { rows, refused };
}
