import type { Dice } from '../../simulation/dice.ts';
import type { Row } from '../../support/index.ts';
import { sql } from '../helpers.ts';
import { Expressions } from './expressions.ts';
import { type Column, type RandomTable, sqlRows } from './tables.ts';

/** Each kind of clause: its words in SQL, the relations that it sees, and its actions. */
const CLAUSE_KINDS = {
  whenMatched: { words: 'MATCHED', sees: ['t.', 's.'], actions: ['Update', 'Update', 'UpdateAll', 'Delete'] },
  whenNotMatched: { words: 'NOT MATCHED', sees: ['s.'], actions: ['Insert', 'InsertAll'] },
  whenNotMatchedBySource: { words: 'NOT MATCHED BY SOURCE', sees: ['t.'], actions: ['Update', 'Delete'] },
} as const;

interface Clause {
  readonly kind: keyof typeof CLAUSE_KINDS;
  readonly action: 'Update' | 'UpdateAll' | 'Delete' | 'Insert' | 'InsertAll';
  readonly where?: string;
  readonly assigned?: Record<string, string>;
}

export interface RandomMerge {
  readonly source: readonly Row[];
  readonly on: string;
  readonly clauses: readonly Clause[];
}

export function randomMerge(dice: Dice, table: RandomTable): RandomMerge {
  const { columns, leaves } = table;
  const rows = table.appends.flat();
  const ids = [...new Set(dice.several(3, 10, () => dice.between(0, 24)))];
  if (dice.chance(0.1)) ids.push(ids[0]);
  const source = ids.map((id) => {
    const twin = rows.find((row) => row.id === id) ?? dice.pick(rows);
    const cell = ({ name, values }: Column) => (dice.chance(0.6) ? twin[name] : dice.pick([...values, null]));
    return { ...Object.fromEntries(columns.map((column) => [column.name, cell(column)])), id };
  });
  const clauses = Object.entries(CLAUSE_KINDS).flatMap(([kind, { sees, actions }]) => {
    const expressions = new Expressions(dice, leaves, sees);
    const count = dice.pick([0, 1, 1, 2, 2, 3]);
    return Array.from({ length: count }, (_, index) => {
      const action = dice.pick(actions);
      const where = index < count - 1 || dice.chance(0.5) ? expressions.condition(1) : undefined;
      const assign = (targets: readonly Column[]) =>
        Object.fromEntries(targets.map((target) => [target.name, expressions.valueFor(target)]));
      if (action === 'Update') return { kind, action, where, assigned: assign(toUpdate(dice, leaves)) };
      if (action !== 'Insert') return { kind, action, where };
      return {
        kind,
        action,
        where,
        assigned: { id: 's.id', ...assign(columns.filter(({ name }) => dice.chance(name === 'id' ? 0.1 : 0.6))) },
      };
    });
  }) as Clause[];
  return clauses.length > 0 ? { source, on: randomJoin(dice, leaves), clauses } : randomMerge(dice, table);
}

/** Some columns or fields, none of them inside another. */
function toUpdate(dice: Dice, leaves: readonly Column[]): Column[] {
  const chosen = dice.several(1, 3, () => dice.pick(leaves.slice(1)));
  return chosen.filter(({ name }) => !chosen.some((outer) => name.startsWith(`${outer.name}.`)));
}

function randomJoin(dice: Dice, leaves: readonly Column[]): string {
  const comparable = leaves.filter(({ type }) => !type.startsWith('map'));
  const key = () => {
    const left = dice.pick(comparable);
    const partners = comparable.filter(({ family }) => family === left.family && family !== 'nested');
    const right = partners.length > 0 && dice.chance(0.3) ? dice.pick(partners) : left;
    return `t.${left.name} ${dice.pick(['=', '<=>'])} s.${right.name}`;
  };
  const condition = (...sees: string[]) => `(${new Expressions(dice, leaves, sees).condition(1)})`;
  return dice.pick([
    () => 't.id = s.id',
    () => `s.id = t.id AND ${key()}`,
    () => `s.id = t.id AND ${key()}`,
    () => `${key()} AND ${key()}`,
    () => `t.id = s.id AND ${condition('t.')}`,
    () => `${condition('s.')} AND t.id = s.id + 1`,
    () => `t.id = s.id AND ${condition('t.', 's.')}`,
    () => `t.id >= s.id AND t.id < s.id + 1 AND ${condition('t.')}`,
  ])();
}

/** `disguise` rewrites each condition. */
export function runMerge(
  table: any,
  { source, on, clauses }: RandomMerge,
  disguise = (condition: string) => condition,
) {
  let builder = table.merge(source, { on: disguise(on) });
  for (const { kind, action, where, assigned } of clauses) {
    const templates = Object.entries(assigned ?? {}).map(([name, text]) => [
      name,
      sql(Object.assign([text], { raw: [text] })),
    ]);
    builder = builder[kind + action]({
      ...(where && { where: disguise(where) }),
      ...(assigned && { [action === 'Update' ? 'set' : 'values']: Object.fromEntries(templates) }),
    });
  }
  return builder.execute();
}

export function mergeStatement(target: string, { columns }: RandomTable, { source, on, clauses }: RandomMerge): string {
  const lines = clauses.map(({ kind, action, where, assigned = {} }) => {
    const words = {
      Update: `UPDATE SET ${Object.entries(assigned).map(([name, text]) => `t.${name} = ${text}`)}`,
      UpdateAll: 'UPDATE SET *',
      Delete: 'DELETE',
      Insert: `INSERT (${Object.keys(assigned)}) VALUES (${Object.values(assigned)})`,
      InsertAll: 'INSERT *',
    }[action];
    return `WHEN ${CLAUSE_KINDS[kind].words}${where ? ` AND (${where})` : ''} THEN ${words}`;
  });
  return [`MERGE INTO ${target} AS t USING ${sqlRows(source, columns, 's')}`, `ON ${on}`, ...lines].join('\n');
}
