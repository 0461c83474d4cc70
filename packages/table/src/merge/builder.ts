import type { Condition } from '@deltawright/expression';
import { captured, checkOptions, checkWhereIsMeant, invalidArgument } from '../check-options.ts';
import type { Assignments } from '../options.ts';
import type { ClauseKind, ClauseSpec } from './spec.ts';

const MAX_CLAUSES = 1_000;

export interface ClauseOptions {
  /** Without it, the clause takes every row that the earlier clauses of its kind have left. */
  readonly where?: Condition;
}

export interface UpdateClauseOptions<Row> extends ClauseOptions {
  readonly set: Assignments<Row>;
}

export interface InsertClauseOptions<Row> extends ClauseOptions {
  /** Columns that it leaves out are null. */
  readonly values: Assignments<Row>;
}

/** A MERGE under construction. Each method returns a new builder. A row takes the first clause that applies to it. */
export class MergeBuilder<Row, Result> {
  readonly #run: (clauses: readonly ClauseSpec[]) => Promise<Result>;
  readonly #clauses: readonly ClauseSpec[];

  constructor(run: (clauses: readonly ClauseSpec[]) => Promise<Result>, clauses: readonly ClauseSpec[] = []) {
    this.#run = run;
    this.#clauses = clauses;
  }

  /** Sets columns of a target row that a source row matches. */
  whenMatchedUpdate(options: UpdateClauseOptions<Row>): MergeBuilder<Row, Result> {
    return this.#with('whenMatchedUpdate', 'matched', 'assign', options, 'set');
  }

  /** Takes each column from the source row. A field that the row leaves out keeps its old value. */
  whenMatchedUpdateAll(options?: ClauseOptions): MergeBuilder<Row, Result> {
    return this.#with('whenMatchedUpdateAll', 'matched', 'copy', options);
  }

  /** Deletes a target row that a source row matches. */
  whenMatchedDelete(options?: ClauseOptions): MergeBuilder<Row, Result> {
    return this.#with('whenMatchedDelete', 'matched', 'delete', options);
  }

  /** Inserts these values for a source row that matches no target row. */
  whenNotMatchedInsert(options: InsertClauseOptions<Row>): MergeBuilder<Row, Result> {
    return this.#with('whenNotMatchedInsert', 'notMatched', 'assign', options, 'values');
  }

  /** Inserts, as it is, a source row that matches no target row. */
  whenNotMatchedInsertAll(options?: ClauseOptions): MergeBuilder<Row, Result> {
    return this.#with('whenNotMatchedInsertAll', 'notMatched', 'copy', options);
  }

  /** Sets columns of a target row that no source row matches. */
  whenNotMatchedBySourceUpdate(options: UpdateClauseOptions<Row>): MergeBuilder<Row, Result> {
    return this.#with('whenNotMatchedBySourceUpdate', 'notMatchedBySource', 'assign', options, 'set');
  }

  /** Deletes a target row that no source row matches. */
  whenNotMatchedBySourceDelete(options?: ClauseOptions): MergeBuilder<Row, Result> {
    return this.#with('whenNotMatchedBySourceDelete', 'notMatchedBySource', 'delete', options);
  }

  /** Runs the merge, as one commit. */
  async execute(...unexpected: never[]): Promise<Result> {
    if (unexpected.length > 0) throw invalidArgument('execute() takes no options. Pass them to merge(), beside on.');
    if (this.#clauses.length === 0) {
      throw invalidArgument('The merge has no clause. Add one before execute(), such as whenMatchedUpdateAll().');
    }
    return this.#run(this.#clauses);
  }

  /** @deprecated A merge runs only through `execute()`. Awaiting the builder is an error. */
  // biome-ignore lint/suspicious/noThenProperty: an await that forgot execute() must fail, not silently write nothing
  then(): never {
    throw invalidArgument('The merge was awaited without execute(), so nothing was written. End it with .execute().');
  }

  #with(
    method: string,
    kind: ClauseKind,
    action: ClauseSpec['action'],
    options: (ClauseOptions & { set?: object; values?: object }) | undefined,
    required?: 'set' | 'values',
  ): MergeBuilder<Row, Result> {
    checkOptions(method, options, ['where'], required ? [required] : []);
    checkWhereIsMeant(method, options);
    if (this.#clauses.some((clause) => clause.kind === kind && clause.where === undefined)) {
      throw invalidArgument(
        `${method} can never apply: an earlier clause of its kind has no where. Put that one last.`,
      );
    }
    if (this.#clauses.length === MAX_CLAUSES) throw invalidArgument(`A merge can have at most ${MAX_CLAUSES} clauses.`);
    const clause = {
      kind,
      action,
      where: captured(options?.where),
      assignments: required && captured(options?.[required]),
    };
    return new MergeBuilder(this.#run, [...this.#clauses, clause]);
  }
}
