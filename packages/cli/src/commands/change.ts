// The commands that commit without loading files.
import type { Pairs } from '../arguments.ts';
import type { Context } from '../context.ts';
import { usageError } from '../failures.ts';
import { expressions } from './expressions.ts';
import { changeTable, type WriteFlags } from './write.ts';

interface RewriteFlags extends WriteFlags {
  readonly where?: string;
  readonly targetFileSize?: number;
}

export function update(context: Context, location: string, flags: WriteFlags & { where: string; set: Pairs }) {
  return changeTable(context, location, 'Updating', flags, (table, commit) =>
    table.update({ where: flags.where, set: expressions(flags.set), ...commit }),
  );
}

export function deleteRows(context: Context, location: string, flags: WriteFlags & { where: string }) {
  return changeTable(context, location, 'Deleting', flags, (table, commit) =>
    table.delete({ where: flags.where, ...commit }),
  );
}

export function optimize(context: Context, location: string, flags: RewriteFlags & { zOrderBy?: string[] }) {
  return changeTable(context, location, 'Optimizing', flags, (table, commit) =>
    table.optimize({ ...rewriting(flags), zOrderBy: flags.zOrderBy, ...commit }),
  );
}

export function purge(context: Context, location: string, flags: RewriteFlags) {
  return changeTable(context, location, 'Purging', flags, (table, commit) =>
    table.purge({ ...rewriting(flags), ...commit }),
  );
}

export function restore(
  context: Context,
  location: string,
  flags: WriteFlags & { version?: number; timestamp?: string; force?: boolean },
) {
  const { version, timestamp, force } = flags;
  if (version === undefined && timestamp === undefined) {
    throw usageError('Say what to restore, with --version or --timestamp. `deltawright history` lists the versions.');
  }
  return changeTable(context, location, 'Restoring', flags, (table, commit) =>
    table.restore({ version, timestamp, force, ...commit }),
  );
}

/** The library takes `where: undefined` for a slip. */
function rewriting({ where, targetFileSize }: RewriteFlags) {
  return { targetFileSize, ...(where !== undefined && { where }) };
}
