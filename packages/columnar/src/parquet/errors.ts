import { DeltaError, UnsupportedFeatureError } from '@deltawright/schema';

/** Runs a step of reading a file. Whatever goes wrong is a DeltaError that names the file. */
export function reading<Result>(fileName: string, step: () => Result): Result {
  try {
    return step();
  } catch (cause) {
    const reason = (cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, '');
    const problem = `Cannot read the Parquet file ${fileName}: ${reason}.`;
    if (cause instanceof UnsupportedFeatureError) throw new UnsupportedFeatureError(cause.feature, problem);
    throw new DeltaError(
      'DELTA_CORRUPT_TABLE',
      `${problem} Restore the file from a backup, or the table to a version without it.`,
      { cause },
    );
  }
}
