import { DeltaError, type Field, findField, type StructType, showValue } from '@deltawright/schema';
import {
  type Action,
  type AddFile,
  type Commit,
  type DomainMetadata,
  type Metadata,
  type Protocol,
  pathKey,
  type RemoveFile,
  type Txn,
  vectorId,
} from './actions.ts';
import { CLUSTERING_DOMAIN, readClusterBy } from './clustering.ts';
import { MAPPING_MODE, MAPPING_MODES, type MappingMode } from './column-mapping.ts';
import { LayeredMap } from './layered-map.ts';
import { readProperties, type TableProperties } from './properties.ts';
import { parseChoice } from './property-values.ts';
import { readsMapping } from './protocol.ts';
import { parseSchemaString } from './schema-string.ts';

interface Columns {
  readonly schema: StructType;
  readonly partitionFields: readonly Field[];
  readonly dataFields: readonly Field[];
}

/** Shared by all versions from one change of protocol or metadata to the next. */
interface Definition {
  readonly protocol: Protocol;
  readonly metadata: Metadata;
  readonly properties: TableProperties;
  readonly mappingMode: MappingMode;
  /** Parsed on first use, so that a log replays even through a schema that we cannot represent. */
  columns?: Columns;
  clustering?: { readonly domain?: DomainMetadata; readonly paths: string[][] };
}

interface Contents {
  readonly files: LayeredMap<AddFile>;
  readonly tombstones: LayeredMap<RemoveFile>;
  readonly txns: LayeredMap<Txn>;
  readonly domains: LayeredMap<DomainMetadata>;
}

/** The state of a table at one version. Immutable: `apply` makes the next, and the two share most of their memory. */
export class Snapshot {
  readonly version: number;
  readonly #definition: Definition;
  readonly #contents: Contents;

  private constructor(version: number, definition: Definition, contents: Contents) {
    this.version = version;
    this.#definition = definition;
    this.#contents = contents;
  }

  /** Replays a log from version 0. */
  static fromCommits(commits: Iterable<Commit>): Snapshot {
    return Snapshot.#replay(-1, undefined, emptyContents(), commits);
  }

  /** From a checkpoint's actions, in any order. They are already reconciled, so no remove cancels an add. */
  static fromActions(version: number, actions: Iterable<Action>): Snapshot {
    const files = new Map<string, AddFile>();
    const tombstones = new Map<string, RemoveFile>();
    const txns = new Map<string, Txn>();
    const domains = new Map<string, DomainMetadata>();
    let protocol: Protocol | undefined;
    let metadata: Metadata | undefined;
    for (const action of actions) {
      if ('add' in action) files.set(pathKey(action.add), action.add);
      else if ('remove' in action) tombstones.set(logicalKey(action.remove), action.remove);
      else if ('txn' in action) txns.set(action.txn.appId, action.txn);
      else if ('protocol' in action) protocol = action.protocol;
      else if ('metaData' in action) metadata = action.metaData;
      else if ('domainMetadata' in action && !action.domainMetadata.removed) {
        domains.set(action.domainMetadata.domain, action.domainMetadata);
      }
    }
    return new Snapshot(version, define(version, protocol, metadata), {
      files: new LayeredMap(files),
      tombstones: new LayeredMap(tombstones),
      txns: new LayeredMap(txns),
      domains: new LayeredMap(domains),
    });
  }

  /** The state after the given commits, which follow this version without a gap. */
  apply(commits: Iterable<Commit>): Snapshot {
    const next = Snapshot.#replay(this.version, this.#definition, this.#contents, commits);
    return next.version === this.version ? this : next;
  }

  static #replay(from: number, before: Definition | undefined, contents: Contents, commits: Iterable<Commit>) {
    const files = new Map<string, AddFile | null>();
    const tombstones = new Map<string, RemoveFile | null>();
    const txns = new Map<string, Txn>();
    const domains = new Map<string, DomainMetadata | null>();
    let protocol = before?.protocol;
    let metadata = before?.metadata;
    let version = from;
    for (const commit of commits) {
      if (commit.version !== ++version) throw corrupt(`The log has version ${commit.version} where ${version} is due.`);
      // Removes go first, so that the order within a commit means nothing.
      for (const action of commit.actions) {
        if (!('remove' in action)) continue;
        const key = pathKey(action.remove);
        const live = files.has(key) ? files.get(key) : contents.files.get(key);
        if (live && vectorId(live) === vectorId(action.remove)) files.set(key, null);
        tombstones.set(logicalKey(action.remove), action.remove);
      }
      for (const action of commit.actions) {
        if ('add' in action) {
          files.set(pathKey(action.add), action.add);
          const key = logicalKey(action.add);
          if (tombstones.has(key) || contents.tombstones.has(key)) tombstones.set(key, null);
        } else if ('txn' in action) txns.set(action.txn.appId, action.txn);
        else if ('protocol' in action) protocol = action.protocol;
        else if ('metaData' in action) metadata = action.metaData;
        else if ('domainMetadata' in action) {
          domains.set(action.domainMetadata.domain, action.domainMetadata.removed ? null : action.domainMetadata);
        }
      }
    }
    const unchanged = before && protocol === before.protocol && metadata === before.metadata;
    return new Snapshot(version, unchanged ? before : define(version, protocol, metadata), {
      files: contents.files.with(files),
      tombstones: contents.tombstones.with(tombstones),
      txns: contents.txns.with(txns),
      domains: contents.domains.with(domains),
    });
  }

  get protocol(): Protocol {
    return this.#definition.protocol;
  }

  get metadata(): Metadata {
    return this.#definition.metadata;
  }

  get properties(): TableProperties {
    return this.#definition.properties;
  }

  /** Throws UnsupportedFeatureError if a column has a type that we lack. */
  get schema(): StructType {
    return this.#columns.schema;
  }

  /** In partitioning order. */
  get partitionFields(): readonly Field[] {
    return this.#columns.partitionFields;
  }

  /** The columns that data files hold, in schema order. */
  get dataFields(): readonly Field[] {
    return this.#columns.dataFields;
  }

  get mappingMode(): MappingMode {
    return this.#definition.mappingMode;
  }

  /** The paths of the clustering columns, in logical names. Empty unless the table is clustered. */
  get clusterBy(): string[][] {
    const domain = this.domain(CLUSTERING_DOMAIN);
    let { clustering } = this.#definition;
    if (!clustering || clustering.domain !== domain) {
      clustering = { domain, paths: readClusterBy(this, domain) };
      this.#definition.clustering = clustering;
    }
    return clustering.paths;
  }

  domain(name: string): DomainMetadata | undefined {
    return this.#contents.domains.get(name);
  }

  /** The live files by `pathKey`. */
  get files(): ReadonlyMap<string, AddFile> {
    return this.#contents.files;
  }

  /** Removed logical files, under opaque keys. Expired ones may be present, or a checkpoint may have dropped them. */
  get tombstones(): ReadonlyMap<string, RemoveFile> {
    return this.#contents.tombstones;
  }

  /** The last version that the application recorded, unless the record has expired. */
  txnVersion(appId: string, nowMs: number): bigint | undefined {
    const txn = this.#contents.txns.get(appId);
    return txn && this.#isRetained(txn, nowMs) ? txn.version : undefined;
  }

  /** What a checkpoint of this version holds. */
  *checkpointActions(nowMs: number): Iterable<Action> {
    yield { protocol: this.protocol };
    yield { metaData: this.metadata };
    for (const txn of this.#contents.txns.values()) if (this.#isRetained(txn, nowMs)) yield { txn };
    for (const domainMetadata of this.#contents.domains.values()) yield { domainMetadata };
    for (const add of this.files.values()) yield { add: add.dataChange ? { ...add, dataChange: false } : add };
    const expiredMs = nowMs - this.properties.deletedFileRetentionMs;
    for (const remove of this.tombstones.values()) {
      if ((remove.deletionTimestamp ?? 0) >= expiredMs) yield { remove: { ...remove, dataChange: false } };
    }
  }

  /** About how many actions a checkpoint holds. */
  get actionCount(): number {
    const { files, tombstones, txns } = this.#contents;
    return files.size + tombstones.size + txns.size;
  }

  /** A record without a time never expires: forgetting it could let a write land twice. */
  #isRetained({ lastUpdated }: Txn, nowMs: number): boolean {
    const retentionMs = this.properties.transactionRetentionMs;
    return retentionMs === undefined || lastUpdated === undefined || lastUpdated > nowMs - retentionMs;
  }

  get #columns(): Columns {
    this.#definition.columns ??= columnsOf(this.metadata);
    return this.#definition.columns;
  }
}

function emptyContents(): Contents {
  return { files: new LayeredMap(), tombstones: new LayeredMap(), txns: new LayeredMap(), domains: new LayeredMap() };
}

function logicalKey(file: AddFile | RemoveFile): string {
  return file.deletionVector ? `${pathKey(file)}\0${vectorId(file)}` : pathKey(file);
}

function define(version: number, protocol: Protocol | undefined, metadata: Metadata | undefined): Definition {
  if (!protocol || !metadata) {
    throw corrupt(`The log has no ${protocol ? 'metaData' : 'protocol'} action up to version ${version}.`);
  }
  const mode = readsMapping(protocol) && parseChoice(metadata.configuration[MAPPING_MODE] ?? '', MAPPING_MODES);
  return { protocol, metadata, properties: readProperties(metadata, protocol), mappingMode: mode || 'none' };
}

function columnsOf(metadata: Metadata): Columns {
  const schema = parseSchemaString(metadata.schemaString);
  const partitionFields = metadata.partitionColumns.map((name) => {
    const found = findField(schema.fields, name);
    if (!found) throw corrupt(`The table is partitioned by ${showValue(name)}, which its schema lacks.`);
    return found;
  });
  return { schema, partitionFields, dataFields: schema.fields.filter((each) => !partitionFields.includes(each)) };
}

function corrupt(problem: string): DeltaError {
  return new DeltaError('DELTA_CORRUPT_TABLE', `${problem} Restore the table's _delta_log from a backup.`);
}
