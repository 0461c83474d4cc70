import { DeltaTable, openStore } from '@deltawright/deltawright';
import { DeltaError, hasCode, throwIfAborted } from '@deltawright/schema';
import type { ObjectStore } from '@deltawright/storage';
import type { Context } from '../context.ts';
import { DryRunStore } from '../dry-run-store.ts';
import { explain } from '../failures.ts';
import { Progress } from '../output/progress.ts';
import { type Finding, StoreTrial } from '../store-trial.ts';

interface Check {
  readonly name: string;
  readonly status: 'ok' | 'warning' | 'failed' | 'skipped';
  readonly message: string;
  readonly code?: string;
}

const LABEL_WIDTH = 'conditional put'.length;

export async function doctor(context: Context, location: string, { json }: { json?: boolean }): Promise<void> {
  const { terminal, signal } = context;
  const checks: Check[] = [];
  const note = (check: Check) => {
    checks.push(check);
    if (!json) terminal.say(`${check.status.padEnd(7)}  ${check.name.padEnd(LABEL_WIDTH)}  ${check.message}`);
    return check.status === 'ok' || check.status === 'warning';
  };
  const check = async (name: string, canRun: boolean, run: () => Promise<Finding>) => {
    if (!canRun) return note({ name, status: 'skipped', message: 'Mend the failure above first.' });
    try {
      const finding = await Progress.during(terminal, `Checking: ${name}`, run);
      return note(
        typeof finding === 'string'
          ? { name, status: 'ok', message: finding }
          : { name, status: 'warning', message: finding.warning },
      );
    } catch (error) {
      throwIfAborted(signal);
      if (!(error instanceof DeltaError)) throw error;
      const { code, exitCode, message } = explain(error);
      context.exitCode ??= exitCode;
      return note({ name, status: 'failed', message, code });
    }
  };

  const store = await openStore(location);
  const trial = new StoreTrial(store, signal);
  try {
    const canList = await check('list', true, () => trial.list());
    const canWrite = await check('write', canList, () => trial.write());
    const canRead = await check('read', canWrite, () => trial.read());
    await check('clock', canWrite, () => trial.compareClocks());
    await check('conditional put', canRead, () => trial.race());
    await check('delete', canWrite, () => trial.delete());
    await check('table', canList, () => checkTable(store, signal));
  } finally {
    await trial.cleanUp();
  }
  const ok = context.exitCode === undefined;
  if (json) terminal.report({ url: store.url, ok, checks });
  else terminal.say('', ok ? `${store.url} is ready for any number of writers.` : `${store.url} is not ready.`);
}

/** A rehearsed write meets every refusal that a real one would, such as a table feature that we lack. */
function checkTable(store: ObjectStore, signal: AbortSignal): Promise<Finding> {
  return DryRunStore.over(store, async (storage) => {
    try {
      const table = await DeltaTable.open(store.url, { storage, signal, autoCompact: false });
      const { version, properties } = await table.describe({ signal });
      await table.append([], { signal });
      if (properties['delta.enableDeletionVectors']?.toLowerCase() === 'true')
        return `Version ${version} can be read and written.`;
      return {
        warning:
          `Version ${version} can be read and written, but each change rewrites whole files. ` +
          'If its readers allow, set delta.enableDeletionVectors to true.',
      };
    } catch (error) {
      if (!hasCode(error, 'DELTA_TABLE_NOT_FOUND')) throw error;
      return { warning: explain(error).message };
    }
  });
}
