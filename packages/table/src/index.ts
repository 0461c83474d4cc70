export { createTable } from './create.ts';
export type { Connection, Handle } from './handle.ts';
export type { ClauseOptions, InsertClauseOptions, MergeBuilder, UpdateClauseOptions } from './merge/builder.ts';
export { openTable } from './open.ts';
export type * from './options.ts';
export { Table, type TableDescription, type TransactionResult } from './table.ts';
export type { Transaction } from './transaction.ts';
export type { VacuumOptions, VacuumResult } from './vacuum.ts';
