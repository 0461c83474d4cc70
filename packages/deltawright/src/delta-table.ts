import { preloadParquet } from '@deltawright/columnar';
import { type SchemaSpec, systemRuntime } from '@deltawright/schema';
import type { ObjectStore } from '@deltawright/storage';
import {
  type Connection,
  createTable,
  type Handle,
  type HandleOptions,
  observeOpening,
  openTable,
  Table,
  type CreateOptions as TableCreateOptions,
  type OpenOptions as TableOpenOptions,
} from '@deltawright/table';
import { openStore, type StorageOptions } from './open-store.ts';
import { sharedPool } from './pool.ts';

interface WithStorage {
  /** Credentials and endpoints for the location's service, or a store of your own that is rooted at the table. */
  readonly storage?: StorageOptions | ObjectStore;
}

/** The schema and settings of a new table, and how to reach its store. */
export interface CreateOptions<Spec extends SchemaSpec = SchemaSpec> extends TableCreateOptions<Spec>, WithStorage {}

/** Which version to open, the columns to expect, and how to reach the store. */
export interface OpenOptions<Spec extends SchemaSpec = SchemaSpec> extends TableOpenOptions<Spec>, WithStorage {}

/** An open Delta table. Any number of handles, in any number of processes, may use one table at once. */
export class DeltaTable<Spec extends SchemaSpec = SchemaSpec> extends Table<Spec> {
  private constructor(handle: Handle, options?: HandleOptions) {
    super(handle, options);
  }

  /** Creates a table at a path or a `file://`, `s3://`, `az://`, `abfss://`, `gs://` or `memory://` URL. */
  static async create<const Spec extends SchemaSpec>(
    location: string | URL,
    options: CreateOptions<Spec>,
  ): Promise<DeltaTable<Spec>> {
    const handle = await connect('create', location, options, (connection) => createTable(connection, options));
    return new DeltaTable(handle, options);
  }

  /** Opens a table. With `version` or `timestamp`, reads and writes start from that point in its history. */
  static async open<const Spec extends SchemaSpec = SchemaSpec>(
    location: string | URL,
    options?: OpenOptions<Spec>,
  ): Promise<DeltaTable<Spec>> {
    const handle = await connect('open', location, options, (connection) => openTable(connection, options));
    return new DeltaTable(handle, options);
  }
}

async function connect(
  name: 'create' | 'open',
  location: string | URL,
  options: WithStorage | undefined,
  start: (connection: Connection) => Promise<Handle>,
): Promise<Handle> {
  const preloading = preloadParquet();
  const store = await openStore(location, options?.storage, systemRuntime);
  const connection = { store, runtime: systemRuntime, pool: sharedPool };
  const handle = await observeOpening(name, connection, () => start(connection));
  await preloading;
  return handle;
}
