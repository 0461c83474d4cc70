import { type Command, InvalidArgumentError, Option } from 'commander';
import { assignments, nonEmpty, type Pairs } from './arguments.ts';

const CLAUSES = {
  'when-matched-update': 'update a matched row: every column, or those of --set',
  'when-matched-delete': 'delete a matched row',
  'when-not-matched-insert': 'insert a source row that has no match: every column, or those of --set',
  'when-not-matched-by-source-update': 'update, with --set, a table row that has no match',
  'when-not-matched-by-source-delete': 'delete a table row that has no match',
};

export interface Clause {
  readonly kind: keyof typeof CLAUSES;
  where?: string;
  set?: Pairs;
}

/** The flags of a merge's clauses, in which order counts: `--where` and `--set` belong to the clause before them. */
export class ClauseFlags {
  readonly #clauses: Clause[] = [];

  readonly options = [
    ...Object.entries(CLAUSES).map(([kind, description]) => new Option(`--${kind}`, description)),
    new Option('--where <condition>', 'limit the clause before it (repeatable, once a clause)').argParser((text) => {
      const clause = this.#current();
      if (clause.where !== undefined) throw new InvalidArgumentError('A clause takes one. Join them with AND.');
      clause.where = nonEmpty(text);
    }),
    new Option('--set <column=sql>', 'a value for the clause before it (repeatable)').argParser((text) => {
      const clause = this.#current();
      if (clause.kind.endsWith('delete')) throw new InvalidArgumentError(`--${clause.kind} sets nothing.`);
      clause.set = assignments(text, clause.set);
    }),
  ].map((option) => option.helpGroup('Clauses (a row takes the first that applies):'));

  /** The list fills as the command line is parsed. */
  listenTo(command: Command): readonly Clause[] {
    for (const kind of Object.keys(CLAUSES) as Clause['kind'][])
      command.on(`option:${kind}`, () => this.#clauses.push({ kind }));
    return this.#clauses;
  }

  #current(): Clause {
    const clause = this.#clauses.at(-1);
    if (clause) return clause;
    throw new InvalidArgumentError('Put it after the clause that it belongs to, such as --when-matched-update.');
  }
}
