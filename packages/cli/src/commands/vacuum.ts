import { DeltaTable, type VacuumOptions } from '@deltawright/deltawright';
import { hasCode } from '@deltawright/schema';
import type { Context } from '../context.ts';
import { Progress } from '../output/progress.ts';
import { byteSize, counted } from '../output/words.ts';

export async function vacuum(
  context: Context,
  location: string,
  flags: VacuumOptions & { json?: boolean },
): Promise<void> {
  const { terminal, signal } = context;
  const { retentionHours, force, dryRun } = flags;
  const result = await Progress.during(terminal, 'Vacuuming', async () => {
    const table = await DeltaTable.open(location, { signal });
    return table.vacuum({ retentionHours, force, dryRun, signal }).catch((error) => {
      const wasRefused = hasCode(error, 'DELTA_INVALID_ARGUMENT') || hasCode(error, 'DELTA_UNSUPPORTED_FEATURE');
      if (!dryRun && !wasRefused) context.aftermath = 'Some unused files may be gone. It is safe to vacuum again.';
      throw error;
    });
  });
  if (flags.json) return terminal.report(result);

  const deleted = `${counted(result.filesDeleted, 'file')} (${byteSize(result.bytesDeleted)})`;
  if (dryRun) for (const path of result.paths) terminal.say(path);
  terminal.say(dryRun ? `Dry run, nothing deleted. ${deleted} would be.` : `Deleted ${deleted}.`);
  if (result.filesRetained > 0) {
    const until = result.retainedUntil ? ` until ${result.retainedUntil.toISOString()}` : '';
    terminal.say(
      `The retention keeps ${counted(result.filesRetained, 'unused file')} (${byteSize(result.bytesRetained)})${until}.`,
    );
  }
  if (result.rowsAwaitingPurge > 0) {
    terminal.say(
      `Live files still hold ${counted(result.rowsAwaitingPurge, 'deleted row')}. To erase them, purge and then vacuum.`,
    );
  }
}
