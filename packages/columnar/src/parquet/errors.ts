import { DeltaError, hasCode, UnsupportedFeatureError } from '@deltawright/schema';

/** Runs a step of reading a file. Whatever goes wrong is a DeltaError that names the file. */
export function reading<Result>(fileName: string, step: () => Result): Result {
  try {
    return step();
  } catch (cause) {
    const problem = `Cannot read the Parquet file ${fileName}: ${reasonOf(cause)}.`;
    if (cause instanceof UnsupportedFeatureError) throw new UnsupportedFeatureError(cause.feature, problem);
    if (hasCode(cause, 'DELTA_LIMIT_EXCEEDED')) throw new DeltaError(cause.code, problem, { cause });
    throw new DeltaError(
      'DELTA_CORRUPT_TABLE',
      `${problem} Restore the file from a backup, or the table to a version without it.`,
      { cause },
    );
  }
}

function reasonOf(cause: unknown): string {
  if (cause instanceof WebAssembly.RuntimeError) return 'the decoder met damaged pages, or ran out of memory';
  // The footer's reader takes required fields for granted.
  if (cause instanceof TypeError) return 'its footer is damaged';
  return (cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, '');
}
