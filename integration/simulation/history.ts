import type { Call } from './call.ts';
import { alter, applySteps, type Effect, type Row, type State, without } from './model.ts';
import { isAlteration } from './operations.ts';
import type { Version } from './recorder.ts';
import type { TableSettings } from './scenario.ts';

/** How a version bears on the order of writes: it adds rows unread, leaves all rows as they are, or may have read any. */
export type Role = 'blind' | 'neutral' | 'barrier';

/** What a write may see: a version's rows, less those of the appends that it orders itself before. */
export interface View extends State {
  readonly skipped: readonly Version[];
  readonly hidden: readonly Row[];
}

/** A finished run, and what the checker has worked out about it so far. */
export class History {
  readonly settings: TableSettings;
  readonly versions: readonly Version[];
  /** In call order. */
  readonly calls: readonly Call[];
  /** By version. */
  readonly roles: Role[] = [];
  readonly landedAt = new Map<Call, number>();

  constructor(settings: TableSettings, versions: readonly Version[], calls: readonly Call[]) {
    this.settings = settings;
    this.versions = versions;
    this.calls = calls.toSorted((left, right) => Number(left.name.slice(1)) - Number(right.name.slice(1)));
  }

  /** A restore and a new constraint speak for the whole table, at any isolation level. */
  maySkipAppends({ request: { operation, isolationLevel = this.settings.isolation } }: Call): boolean {
    return isolationLevel === 'WriteSerializable' && operation.kind !== 'restore' && !isAlteration(operation);
  }

  /** The versions that landed while the call ran, or since its pin. */
  during({ start, end }: Call): Version[] {
    return this.versions.slice(start.version + 1, end.version + 1);
  }

  /**
   * The whole version first. Under WriteSerializable, a write may also go before the blind appends that follow the last
   * barrier: before one of them and all later ones, and only if they landed after it was called.
   */
  *views(call: Call, version: number): Generator<View> {
    const { rows, definition } = this.versions[version];
    yield { rows, definition, skipped: [], hidden: [] };
    if (!this.maySkipAppends(call)) return;
    let skipped: Version[] = [];
    let hidden: Row[] = [];
    for (let each = version; each > call.start.version && this.roles[each] !== 'barrier'; each--) {
      if (this.roles[each] !== 'blind') continue;
      skipped = [this.versions[each], ...skipped];
      hidden = [...hidden, ...without(this.versions[each].rows, this.versions[each - 1].rows)];
      yield { rows: without(rows, hidden), definition, skipped, hidden };
    }
  }

  /** What the call does to these rows by the model. Throws a Refusal. */
  effectOf({ request: { operation }, target }: Call, state: State): Effect {
    switch (operation.kind) {
      case 'transaction':
        return applySteps(state, operation.steps);
      case 'append':
      case 'overwrite':
      case 'upsert':
      case 'merge':
      case 'update':
      case 'delete':
        return applySteps(state, [operation]);
      default: {
        const { rows, definition } = operation.kind === 'restore' ? this.versions[target] : state;
        return {
          rows,
          definition: isAlteration(operation) ? alter(state, operation) : definition,
          changes: [],
          reads: [],
        };
      }
    }
  }

  /** The mark that a version holds for an appId. */
  markAt(version: number, appId: string): number | undefined {
    return this.versions.findLast(({ number, marks }) => number <= version && marks.has(appId))?.marks.get(appId);
  }
}

/** The mark that a write records, if any. An idempotency key is a mark of 0 under a prefix. */
export function claimOf({ request: { idempotencyKey, txn } }: Call): Call['request']['txn'] {
  return idempotencyKey === undefined ? txn : { appId: `deltawright.key:${idempotencyKey}`, version: 0 };
}
