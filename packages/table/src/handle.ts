import { checkReadable, checkWritable, type Snapshot } from '@deltawright/core';
import { TableFiles, type WorkerPool } from '@deltawright/files';
import { DeltaLog } from '@deltawright/log';
import { latestSnapshot, Pacer, type TableAccess } from '@deltawright/rebase';
import type { Runtime } from '@deltawright/schema';
import type { ObjectStore } from '@deltawright/storage';

/** What a table stands on. The store retries transient failures. */
export interface Connection {
  readonly store: ObjectStore;
  readonly runtime: Runtime;
  /** Absent: all work runs on this thread. */
  readonly pool?: WorkerPool;
}

/** One open table: its log, its caches, and the version that it may be pinned to. */
export class Handle implements TableAccess {
  readonly store: ObjectStore;
  readonly runtime: Runtime;
  readonly log: DeltaLog;
  readonly files: TableFiles;
  readonly pacer: Pacer;
  pinned?: Snapshot;

  constructor(connection: Connection) {
    this.store = connection.store;
    this.runtime = connection.runtime;
    this.log = new DeltaLog(this.store, this.runtime);
    this.files = new TableFiles(connection);
    this.pacer = new Pacer(this.log, this.runtime);
  }

  async snapshotToRead(signal?: AbortSignal): Promise<Snapshot> {
    const snapshot = this.pinned ?? (await latestSnapshot(this, signal));
    checkReadable(snapshot);
    return snapshot;
  }

  /** Where a write starts. A pinned handle's write has then lost the race for every later version. */
  async snapshotToWrite(signal?: AbortSignal): Promise<Snapshot> {
    const latest = await latestSnapshot(this, signal);
    checkWritable(latest);
    if (this.pinned) checkWritable(this.pinned);
    return this.pinned ?? latest;
  }
}
