import type { WriteEvent, WriteResult } from '@deltawright/rebase';
import { conditionSql, isWrite, type Request } from './operations.ts';

/** A point in a run: the world's time, and the latest version then. */
export interface Moment {
  readonly ms: number;
  readonly version: number;
}

export type Outcome =
  | { readonly is: 'returned'; readonly value: unknown }
  | { readonly is: 'failed'; readonly error: any }
  | { readonly is: 'crashed' };

/** One call of the API, and all that its caller saw. */
export interface Call {
  readonly name: string;
  /** Sent as `userMetadata`. Calls that may share a commit share a label. */
  readonly label: string;
  /** Equal for calls that were made together. */
  readonly turn: number;
  readonly request: Request;
  readonly isRetry: boolean;
  /** For a pinned handle, the version is the one that it is pinned to. */
  readonly start: Moment;
  readonly end: Moment;
  /** The version that a restore goes back to. */
  readonly target: number;
  readonly events: readonly WriteEvent[];
  readonly wasAborted: boolean;
  /** Whether a request of its process failed while it ran. */
  readonly metFailure: boolean;
  readonly outcome: Outcome;
}

/** What a write resolved to. */
export function resultOf({ request, outcome }: Call): (WriteResult & { value?: string[] }) | undefined {
  return outcome.is === 'returned' && isWrite(request.operation) ? (outcome.value as WriteResult) : undefined;
}

export function codeOf({ outcome }: Pick<Call, 'outcome'>): string | undefined {
  return outcome.is === 'failed' ? outcome.error?.code : undefined;
}

/** One line, with conditions as SQL. */
export function show(value: unknown): string {
  const json = JSON.stringify(value, (_, each) => {
    if (typeof each === 'bigint') return String(each);
    return each?.is && each.is !== 'returned' ? conditionSql(each) : each === false ? undefined : each;
  });
  return json?.replaceAll('"', '').replace(/[,:]/g, '$& ');
}
