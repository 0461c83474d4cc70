import { DeltaError, type ErrorCode } from '@deltawright/schema';
import { CommanderError } from 'commander';
import type { Context } from './context.ts';
import { EXIT, exitCodeOf, Interruption } from './exit-codes.ts';
import { ClosedPipe } from './output/terminal.ts';

/** The library's advice names its options and methods. These are the same steps on a command line. */
const REWORDINGS: readonly (readonly [library: string | RegExp, command: string])[] = [
  ['or create the table.', 'or make the table with `deltawright create`, or with --create while loading.'],
  [
    'Open it, or pass ifNotExists or replace.',
    'Pass --if-not-exists to keep it, or --replace to empty and redefine it.',
  ],
  ['Correct the schema option,', 'Correct --schema,'],
  ['pass latestBy to let', 'pass --latest-by COLUMN to let'],
  ['a longer retentionHours, or force: true', 'a longer --retention-hours, or --force'],
  ['then pass force: true.', 'then pass --force.'],
  ["by itself with onConflict: 'retry'", 'by itself without --on-conflict fail'],
  ['Raise timeoutMs,', 'Raise --timeout,'],
  ['if history() shows', 'if `deltawright history --json` shows'],
  ['the same idempotencyKey or txn.', 'the same --idempotency-key.'],
  ['which optimize() keeps. Leave zOrderBy out.', 'which optimize keeps. Leave --z-order-by out.'],
  ['with optimize() for example', 'with `deltawright optimize` for example'],
  ['Check the "credentials" option, or ', 'Check '],
  [', sign in to a profile, or pass "credentials".', ', or sign in to a profile and set AWS_PROFILE.'],
  ['Set "region", or AWS_REGION, to', 'Set AWS_REGION to'],
  ['Put settings in the storage option,', 'Put settings in variables such as AWS_ENDPOINT_URL,'],
  ['pass "accountKey", "sasToken" or "credential".', 'set AZURE_STORAGE_ACCOUNT_KEY or AZURE_STORAGE_SAS_TOKEN.'],
  [', set GOOGLE_APPLICATION_CREDENTIALS, or pass "keyFilename".', ', or set GOOGLE_APPLICATION_CREDENTIALS.'],
  [', or pass your own ObjectStore as "storage".', '.'],
  [/ (?:Bind values with the sql template\.|Read its rows first, and bind them: .*)$/, ''],
  // A shell takes one layer of quotes off.
  [/^There is no column (\w+)\. .*/, '$& If you meant text, it takes quotes of its own: "... \'$1\'".'],
];

/** An option or clause that a message opens with. */
const OPTION_NAME = /(?<=^In )(?:on|latestBy|columns|zOrderBy|set|values)(?=,)|^when[A-Z]\w+(?= can never)/;

/** The fields of an error that a script may need, such as the id of a commit whose outcome is unknown. */
const DETAILS = ['version', 'id', 'winningVersion', 'winningOperation', 'column', 'feature', 'transient'];

export const NOTHING_COMMITTED = 'Nothing was committed.';

export interface Failure {
  readonly code: ErrorCode | 'UNEXPECTED';
  readonly exitCode: number;
  readonly message: string;
}

export function usageError(message: string): DeltaError {
  return new DeltaError('DELTA_INVALID_ARGUMENT', message);
}

export function explain(error: DeltaError): Failure {
  const named = error.message.replace(OPTION_NAME, flagFor);
  const message = REWORDINGS.reduce((text, [library, command]) => text.replace(library, command), named);
  return { code: error.code, exitCode: exitCodeOf(error.code), message };
}

function flagFor(option: string): string {
  if (option === 'values') return '--set';
  return `--${option.replace(/All$/, '').replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}

/** Tells the user what went wrong and what it left behind. Returns the exit code. */
export function reportFailure(error: unknown, context: Context, json: boolean): number {
  if (error instanceof ClosedPipe && !context.signal.aborted) return EXIT.success;
  const { terminal, aftermath } = context;
  const failure = classify(error, context.signal);
  // The library speaks of its last call alone, and the command may have made others.
  const message =
    aftermath === undefined || failure.exitCode === EXIT.unknownOutcome
      ? failure.message
      : `${failure.message.replace(` ${NOTHING_COMMITTED}`, '')} ${aftermath}`;
  // Commander has printed its own.
  if (!(error instanceof CommanderError)) {
    terminal.warn(failure.code === 'DELTA_ABORTED' ? message : `error: ${message}`);
    if (failure.code === 'UNEXPECTED' && error instanceof Error) terminal.warn(...(error.stack ?? '').split('\n'));
  }
  if (json) {
    const details = DETAILS.map((name) => [name, error instanceof DeltaError ? Reflect.get(error, name) : undefined]);
    terminal.report({ error: { ...failure, message, ...Object.fromEntries(details) } });
  }
  return failure.exitCode;
}

function classify(error: unknown, signal: AbortSignal): Failure {
  if (error instanceof CommanderError) return explain(usageError(error.message.replace(/^error: /, '')));
  const failure: Failure =
    error instanceof DeltaError
      ? explain(error)
      : { code: 'UNEXPECTED', exitCode: EXIT.unexpected, message: `Unexpected failure: ${String(error)}.` };
  // Ctrl-C also ends the program that feeds a pipe, so it can surface as any error. Only doubt must not be hidden.
  if (!signal.aborted || failure.exitCode === EXIT.unknownOutcome) return failure;
  const { exitCode } = signal.reason instanceof Interruption ? signal.reason : new Interruption('SIGINT');
  return { code: 'DELTA_ABORTED', exitCode, message: 'Interrupted.' };
}
