// Turns operations into calls of the real API.

import { type Sql, sql } from '@deltawright/expression';
import type { CommitOptions } from '@deltawright/rebase';
import type { CreateOptions, Table, Transaction } from '@deltawright/table';
import { rowsText } from './model.ts';
import {
  type Assignments,
  type Clause,
  CONSTRAINT,
  type Column,
  conditionSql,
  type Request,
  type RowWrite,
  type SourceRow,
} from './operations.ts';
import type { TableSettings } from './scenario.ts';
import { modelRow } from './stored-row.ts';

export function definitionOf(settings: TableSettings): CreateOptions {
  const { features } = settings;
  return {
    schema: {
      k: 'integer',
      p: 'string',
      v: 'integer',
      w: 'integer',
      ...(features.columnMapping && { note: 'integer' }),
      ...(features.identity && { id: 'long' }),
    },
    identity: features.identity ? { id: { start: 100, step: 3 } } : undefined,
    constraints: features.constraint ? { [CONSTRAINT.name]: CONSTRAINT.sql } : undefined,
    clusterBy: features.clustering ? ['k', 'v'] : undefined,
    partitionBy: settings.isPartitioned ? ['p'] : [],
    properties: {
      'delta.enableDeletionVectors': settings.vectors,
      'delta.isolationLevel': settings.isolation,
      'delta.checkpointInterval': settings.checkpointInterval,
      'delta.deletedFileRetentionDuration': `interval ${settings.fileRetentionHours} hours`,
      'delta.logRetentionDuration': `interval ${settings.logRetentionHours} hours`,
      'delta.autoOptimize.autoCompact': settings.autoCompact,
      ...(features.changeFeed && { 'delta.enableChangeDataFeed': true }),
      ...(features.rowTracking && { 'delta.enableRowTracking': true }),
      ...(features.inCommitTimestamps && { 'delta.enableInCommitTimestamps': true }),
      ...(features.columnMapping && { 'delta.columnMapping.mode': features.columnMapping }),
    },
  };
}

/** `target` is the version that a restore goes back to. */
export function perform(table: Table, request: Request, options: CommitOptions, target: number): Promise<unknown> {
  const { operation } = request;
  const { signal } = options;
  switch (operation.kind) {
    case 'open':
      throw new Error('Opening makes the table that the other operations take.');
    case 'read':
      return table.toArray({ where: conditionSql(operation.where), signal });
    case 'vacuum':
    case 'checkpoint':
    case 'cleanUpLog':
      return table[operation.kind]({ signal });
    case 'addColumns':
      return table.addColumns({ extra: 'long' }, options);
    case 'renameColumn':
      return table.renameColumn(operation.to === 'note' ? 'remark' : 'note', operation.to, options);
    case 'addConstraint':
      return table.addConstraint(CONSTRAINT.name, CONSTRAINT.sql, options);
    case 'dropConstraint':
      return table.dropConstraint(CONSTRAINT.name, options);
    case 'restore':
      return table.restore({ version: target, ...options });
    case 'optimize':
    case 'zOrder':
    case 'purge': {
      const common = { where: conditionSql(operation.where), targetFileSize: operation.targetFileSize, ...options };
      if (operation.kind === 'purge') return table.purge(common);
      return table.optimize(operation.kind === 'zOrder' ? { zOrderBy: ['v', 'k'], ...common } : common);
    }
    case 'transaction':
      return table.transaction(async (transaction) => {
        const reads: string[] = [];
        for (const step of operation.steps) {
          if (step.kind === 'tally') {
            const rows = await transaction.toArray({ where: conditionSql(step.where) });
            reads.push(rowsText(rows.map(modelRow)));
            await transaction.append([{ ...step.row, v: rows.length }]);
          } else await writeRows(transaction, step, {});
        }
        return reads;
      }, options);
    default:
      return writeRows(table, operation, options, request.isStreamed);
  }
}

function writeRows(target: Transaction, write: RowWrite, given: CommitOptions, isStreamed = false): Promise<unknown> {
  const source = (rows: SourceRow[]) => (isStreamed ? stream(rows) : rows);
  const options: object =
    'mergeSchema' in write && write.mergeSchema ? { ...given, mergeSchema: write.mergeSchema } : given;
  switch (write.kind) {
    case 'append':
      return target.append(source(write.rows), options);
    case 'overwrite': {
      const where = write.where.is === 'true' ? {} : { where: conditionSql(write.where) };
      return target.overwrite(source(write.rows), { ...where, ...options });
    }
    case 'upsert': {
      const latestBy = write.isLatestBy ? ['v'] : undefined;
      return target.upsert(source(write.rows), { on: write.on.split(', '), latestBy, ...options });
    }
    case 'merge': {
      const on = write.on.startsWith('t.') ? write.on : write.on.split(', ');
      return write.clauses.reduce(withClause, target.merge(source(write.rows), { on, ...options })).execute();
    }
    case 'update':
      return target.update({ where: conditionSql(write.where), set: assignmentsOf(write.set), ...options });
    case 'delete':
      return target.delete({ where: conditionSql(write.where), ...options });
  }
}

type Merge = ReturnType<Transaction['merge']>;

function withClause(merge: Merge, { when, action, where }: Clause): Merge {
  const options = where ? { where: conditionSql(where.condition, `${where.of}.`) } : {};
  if (action === 'copy') return merge[when === 'matched' ? 'whenMatchedUpdateAll' : 'whenNotMatchedInsertAll'](options);
  if (action === 'delete') {
    return merge[when === 'matched' ? 'whenMatchedDelete' : 'whenNotMatchedBySourceDelete'](options);
  }
  const set = assignmentsOf(action, 't.');
  if (when === 'notMatched') return merge.whenNotMatchedInsert({ values: set, ...options });
  return merge[when === 'matched' ? 'whenMatchedUpdate' : 'whenNotMatchedBySourceUpdate']({ set, ...options });
}

function assignmentsOf(assignments: Assignments, prefix = ''): Record<string, Sql | number | string | null> {
  const values = (Object.keys(assignments) as Column[]).map((name) => {
    const how = assignments[name]!;
    if (typeof how === 'string') return [name, template(how === 'sum' ? `t.${name} + s.${name}` : `s.${name}`)];
    return [name, 'to' in how ? how.to : template(`${prefix}${name} + ${how.add}`)];
  });
  return Object.fromEntries(values);
}

function template(text: string): Sql {
  return sql(Object.assign([text], { raw: [text] }));
}

async function* stream(rows: SourceRow[]): AsyncGenerator<SourceRow> {
  yield* rows;
}
