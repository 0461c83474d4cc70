export { isStreamed, type RowSource, readSource } from './source.ts';
export type { SourceOptions } from './source-fields.ts';
export { MAX_BATCH_ROWS } from './source-fields.ts';
export { batchToRows } from './to-rows.ts';
