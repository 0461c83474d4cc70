export { BatchSpool } from './batch-spool.ts';
export { groupRows } from './group-rows.ts';
export { serveJobs } from './jobs/serve.ts';
export { WorkerPool } from './jobs/worker-pool.ts';
export { KeyIndex } from './keys/key-index.ts';
export { TableFiles } from './table-files.ts';
export type * from './types.ts';
export { DEFAULT_TARGET_FILE_SIZE } from './write/table-writer.ts';
