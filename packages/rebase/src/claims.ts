import type { Action, Commit, Snapshot } from '@deltawright/core';
import { DeltaError, showValue, suggestNames } from '@deltawright/schema';
import { ConcurrentTransactionError, conflictWith } from './errors.ts';
import type { CommitOptions, Txn } from './options.ts';

/** Idempotency keys are txn actions under this prefix. It is part of the table format. */
const KEY_PREFIX = 'deltawright.key:';
const MAX_ID_LENGTH = 1024;
const TXN_FIELDS = ['appId', 'version', 'expectedVersion'];

interface Claim {
  readonly appId: string;
  readonly version: bigint;
  readonly expected?: bigint | null;
  /** Stored versions that show no rival: the one seen at the start, and those of the handle's earlier writes. */
  readonly accountedFor: Set<bigint | null>;
}

/** The txn actions that make one write happen exactly once. */
export class Claims {
  readonly #claims: readonly Claim[];
  /** The writes that were folded into this one. */
  readonly #parts: readonly Claims[];
  #started = false;

  private constructor(claims: readonly Claim[], parts: readonly Claims[] = []) {
    this.#claims = claims;
    this.#parts = parts;
  }

  static of({ idempotencyKey, txn = [] }: CommitOptions): Claims {
    const claims = (Array.isArray(txn) ? txn : [txn]).map(claimOf);
    const repeated = claims.find(({ appId }, index) => claims.findIndex((each) => each.appId === appId) < index);
    if (repeated) throw invalid(`txn lists the appId ${showValue(repeated.appId)} twice.`);
    if (idempotencyKey !== undefined) {
      const appId = KEY_PREFIX + checkedId(idempotencyKey, 'idempotencyKey');
      claims.push({ appId, version: 0n, accountedFor: new Set([null]) });
    }
    return new Claims(claims);
  }

  /** The claims of writes that share a commit, or undefined if one of them does not follow on from those before. */
  static fold(parts: readonly Claims[]): Claims | undefined {
    const last = new Map<string, Claim>();
    const first: Claims[] = [];
    for (const part of parts) {
      first.push(new Claims(part.#claims.filter(({ appId }) => !last.has(appId))));
      for (const claim of part.#claims) {
        const earlier = last.get(claim.appId)?.version;
        const follows =
          earlier === undefined || (claim.version > earlier && [undefined, earlier].includes(claim.expected as bigint));
        if (!follows) return undefined;
        last.set(claim.appId, claim);
      }
    }
    return new Claims([...last.values()], first);
  }

  get isEmpty(): boolean {
    return this.#claims.length === 0;
  }

  /** The version claimed for each appId, but for idempotency keys, which have no order. */
  get marks(): ReadonlyMap<string, bigint> {
    return new Map(this.#claims.filter((claim) => !isKey(claim)).map(({ appId, version }) => [appId, version]));
  }

  /** Notes versions that the same handle may store before this write's turn. */
  follow(appId: string, versions: readonly bigint[]): void {
    const claim = this.#claims.find((each) => each.appId === appId);
    for (const version of versions) claim?.accountedFor.add(version);
  }

  /** Whether the table already holds this write. The first call also notes what the write starts from. */
  isRecorded(snapshot: Snapshot, nowMs: number): boolean {
    if (!this.#started) for (const claim of this.#claims) claim.accountedFor.add(storedFor(claim, snapshot, nowMs));
    this.#started = true;
    const reached = (claim: Claim) => hasReached(claim, storedFor(claim, snapshot, nowMs));
    const marks = this.#claims.filter((claim) => !isKey(claim) && claim.version !== claim.expected);
    return this.#claims.some((claim) => isKey(claim) && reached(claim)) || (marks.length > 0 && marks.every(reached));
  }

  /**
   * Throws unless every claim can be made on this snapshot. `winners` serve only to name the rival. For folded writes
   * it also throws if one of them is recorded, so that each can be judged alone.
   */
  check(snapshot: Snapshot, nowMs: number, winners: readonly Commit[] = []): void {
    for (const part of this.#parts) part.check(snapshot, nowMs, winners);
    if (this.#parts.length > 0) return;
    for (const claim of this.#claims) {
      const stored = storedFor(claim, snapshot, nowMs);
      const objection = objectionTo(claim, stored);
      if (!objection) continue;
      const rival = winners.findLast((commit) =>
        commit.actions.some((each) => 'txn' in each && each.txn.appId === claim.appId),
      );
      const subject = isKey(claim)
        ? `the idempotency key ${showValue(claim.appId.slice(KEY_PREFIX.length))}`
        : `${stored === null ? 'no version' : `version ${stored}`} for the appId ${showValue(claim.appId)}, ${objection}`;
      const conflict = rival ? conflictWith(rival) : { winningVersion: snapshot.version };
      throw new ConcurrentTransactionError(conflict, claim.appId, subject);
    }
  }

  /** Whether `isRecorded` can speak for the whole: it cannot for folded writes. */
  get isSingle(): boolean {
    return this.#parts.length === 0;
  }

  actions(nowMs: number): Action[] {
    return this.#claims.map(({ appId, version }) => ({ txn: { appId, version, lastUpdated: nowMs } }));
  }
}

function objectionTo(claim: Claim, stored: bigint | null): string | undefined {
  if (claim.expected !== undefined) {
    return stored === claim.expected ? undefined : `where this write expected ${claim.expected ?? 'none'}`;
  }
  if (hasReached(claim, stored)) return `which has reached this write's ${claim.version}`;
  // A mark that has merely expired was moved by nobody.
  return stored === null || claim.accountedFor.has(stored) ? undefined : 'which moved while this write ran';
}

function storedFor({ appId }: Claim, snapshot: Snapshot, nowMs: number): bigint | null {
  return snapshot.txnVersion(appId, nowMs) ?? null;
}

function hasReached(claim: Claim, stored: bigint | null): boolean {
  return stored !== null && stored >= claim.version;
}

function isKey(claim: Claim): boolean {
  return claim.appId.startsWith(KEY_PREFIX);
}

function claimOf(txn: Txn): Claim {
  const appId = checkedId(txn?.appId, 'txn.appId');
  if (appId.startsWith(KEY_PREFIX))
    throw invalid(`txn.appId must not start with ${KEY_PREFIX}, which marks idempotency keys.`);
  const unknown = Object.keys(txn).find((name) => !TXN_FIELDS.includes(name));
  if (unknown) throw invalid(`txn has no field ${showValue(unknown)}. ${suggestNames(unknown, TXN_FIELDS)}`);
  const version = checkedVersion(txn.version, 'txn.version');
  const { expectedVersion } = txn;
  const expected =
    expectedVersion === undefined || expectedVersion === null
      ? expectedVersion
      : checkedVersion(expectedVersion, 'txn.expectedVersion');
  if (typeof expected === 'bigint' && expected > version)
    throw invalid('txn.expectedVersion must not be above txn.version.');
  return { appId, version, expected, accountedFor: new Set() };
}

function checkedId(id: unknown, name: string): string {
  if (typeof id === 'string' && id.length > 0 && id.length <= MAX_ID_LENGTH && !/\p{Surrogate}/u.test(id)) return id;
  throw invalid(`${name} must be text of 1 to ${MAX_ID_LENGTH} characters, not ${showValue(id)}.`);
}

function checkedVersion(version: unknown, name: string): bigint {
  const exact = Number.isSafeInteger(version) ? BigInt(version as number) : version;
  if (typeof exact === 'bigint' && BigInt.asIntN(64, exact) === exact) return exact;
  throw invalid(`${name} must be a safe integer or a 64-bit bigint, not ${showValue(version)}.`);
}

function invalid(message: string): DeltaError {
  return new DeltaError('DELTA_INVALID_ARGUMENT', message);
}
