export type { RowSource } from '@deltawright/columnar';
export { type Condition, type Sql, sql } from '@deltawright/expression';
export { CommitOutcomeUnknownError, type HistoryEntry } from '@deltawright/log';
export {
  type CommitOptions,
  ConcurrentAppendError,
  ConcurrentDeleteDeleteError,
  ConcurrentDeleteReadError,
  ConcurrentTransactionError,
  ConflictError,
  type IsolationLevel,
  MetadataChangedError,
  ProtocolChangedError,
  type RowCounts,
  type Txn,
  type WriteEvent,
  type WriteResult,
} from '@deltawright/rebase';
export {
  DeltaError,
  type ErrorCode,
  type InputRowOf,
  InvalidValueError,
  type RowOf,
  type SchemaSpec,
  UnsupportedFeatureError,
  VariantScalar,
  type VariantScalarType,
  variantNull,
} from '@deltawright/schema';
export { type ObjectInfo, ObjectNotFoundError, type ObjectStore, StorageError } from '@deltawright/storage';
export type {
  Change,
  ChangesOptions,
  Committed,
  DeleteOptions,
  IdentityOptions,
  MergeBuilder,
  MergeOptions,
  OptimizeOptions,
  OverwriteOptions,
  PurgeOptions,
  ReadOptions,
  Receipt,
  RestoreOptions,
  SchemaOptions,
  SourceOptions,
  StageOptions,
  StreamWriter,
  TableDescription,
  Transaction,
  TransactionResult,
  UpdateOptions,
  UpsertOptions,
  VacuumOptions,
  VacuumResult,
  Where,
  WriterCommit,
  WriterOptions,
} from '@deltawright/table';
export { type CreateOptions, DeltaTable, type OpenOptions } from './delta-table.ts';
export { type AzureOptions, type GcsOptions, openStore, type S3Options, type StorageOptions } from './open-store.ts';
