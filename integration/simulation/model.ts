// What each write means, on an array of rows. It imports nothing of the product.
import {
  type Alteration,
  type Assignments,
  CONSTRAINT,
  type Column,
  type Condition,
  type Join,
  type RowWrite,
  type SourceRow,
  type Step,
  type Values,
} from './operations.ts';

/** The last three come from the table. The model carries them along, and never makes one. */
export interface Row extends Values, Pick<SourceRow, 'extra' | 'note'> {
  /** The identity column. */
  readonly id?: bigint;
  readonly rowId?: bigint;
  readonly committedIn?: number;
}

/** The parts of a table's definition that writers change. */
export interface Definition {
  readonly hasExtra: boolean;
  readonly hasConstraint: boolean;
  readonly noteName?: string;
}

export interface State {
  readonly rows: readonly Row[];
  readonly definition: Definition;
}

export type ChangeType = 'insert' | 'delete' | 'update_preimage' | 'update_postimage';
export interface Change {
  readonly type: ChangeType;
  readonly row: Row;
}

export interface Effect extends State {
  readonly changes: readonly Change[];
  /** What each tally read. */
  readonly reads: readonly string[];
}

/** The write must fail, with one of these codes. */
export class Refusal {
  readonly codes: readonly string[];

  constructor(...codes: string[]) {
    this.codes = codes;
  }
}

const EMPTY: Values = { k: null, p: null, v: null, w: null };

const JOIN_TESTS: Record<Join, (t: Values, s: Values) => boolean> = {
  k: (t, s) => t.k === s.k,
  'k, p': (t, s) => t.k === s.k && t.p === s.p,
  't.k = s.k': (t, s) => compare(t.k, '=', s.k),
  't.k = s.k AND t.p = s.p': (t, s) => compare(t.k, '=', s.k) && compare(t.p, '=', s.p),
  't.k = s.k AND t.v <= s.v': (t, s) => compare(t.k, '=', s.k) && compare(s.v, '>=', t.v),
  "t.k = s.k AND t.p = 'a'": (t, s) => compare(t.k, '=', s.k) && t.p === 'a',
  't.k > s.k': (t, s) => compare(s.k, '<', t.k),
};

/** No condition has a NOT, so SQL's unknown may count as false throughout. */
export function holds(condition: Condition, row: Values): boolean {
  if (condition.is === 'true') return true;
  if ('left' in condition) {
    const [left, right] = [holds(condition.left, row), holds(condition.right, row)];
    return condition.is === 'and' ? left && right : left || right;
  }
  const value = row[condition.column];
  return condition.is === 'null' ? value === null : compare(value, condition.is, condition.value);
}

export function valuesText({ k, p, v, w, extra, note }: Row): string {
  return `${k} ${p} ${v} ${w}${labelled('extra', extra)}${labelled('note', note)}`;
}

export function rowText(row: Row): string {
  return valuesText(row) + labelled('id', row.id) + labelled('row', row.rowId);
}

function labelled(name: string, value: unknown): string {
  return value === undefined || value === null ? '' : ` ${name}=${value}`;
}

/** Equal for two lists with the same rows in any order. */
export function rowsText(rows: readonly Row[], text = valuesText): string {
  return `[${rows.map(text).sort().join(', ')}]`;
}

/** Takes away one row for each of `others`. */
export function without(rows: readonly Row[], others: readonly Row[]): Row[] {
  const counts = new Map<string, number>();
  for (const text of others.map(rowText)) counts.set(text, (counts.get(text) ?? 0) + 1);
  return rows.filter((row) => {
    const text = rowText(row);
    const count = counts.get(text) ?? 0;
    counts.set(text, count - 1);
    return count <= 0;
  });
}

/** Runs the steps one after another. Throws a Refusal. */
export function applySteps(start: State, steps: readonly Step[]): Effect {
  let { rows, definition } = start;
  const changes: Change[] = [];
  const reads: string[] = [];
  for (const step of steps) {
    if (step.kind === 'tally') {
      const seen = rows.filter((row) => holds(step.where, row));
      reads.push(rowsText(seen));
      rows = apply(rows, { kind: 'append', rows: [{ ...step.row, v: seen.length }] }, changes);
    } else rows = apply(rows, step, changes);
    if ('mergeSchema' in step && step.mergeSchema) definition = { ...definition, hasExtra: true };
    if (definition.hasConstraint && rows.some(breaksConstraint)) throw new Refusal('DELTA_INVALID_VALUE');
  }
  return { rows, definition, changes, reads };
}

/** Throws a Refusal. */
export function alter({ rows, definition }: State, alteration: Alteration): Definition {
  const unless = (isWrong: boolean, change: Partial<Definition>) => {
    if (isWrong) throw new Refusal('DELTA_INVALID_ARGUMENT', 'DELTA_INVALID_SCHEMA');
    return { ...definition, ...change };
  };
  switch (alteration.kind) {
    case 'addColumns':
      return unless(definition.hasExtra, { hasExtra: true });
    case 'renameColumn':
      return unless(definition.noteName === alteration.to, { noteName: alteration.to });
    case 'dropConstraint':
      return unless(!definition.hasConstraint, { hasConstraint: false });
    case 'addConstraint':
      if (rows.some(breaksConstraint)) throw new Refusal('DELTA_INVALID_VALUE');
      return { ...definition, hasConstraint: true };
  }
}

function breaksConstraint({ v }: Row): boolean {
  return v !== null && v >= CONSTRAINT.limit;
}

/** A row's new form, `'delete'`, or undefined if the write leaves it alone. */
type Fate = Row | 'delete' | undefined;

function apply(rows: readonly Row[], write: RowWrite, changes: Change[]): Row[] {
  const { fateOf, inserted } = decide(rows, write);
  const kept = rows.flatMap((row) => {
    const fate = fateOf(row);
    if (!fate) return [row];
    changes.push({ type: fate === 'delete' ? 'delete' : 'update_preimage', row });
    if (fate === 'delete') return [];
    changes.push({ type: 'update_postimage', row: fate });
    return [fate];
  });
  for (const row of inserted) changes.push({ type: 'insert', row });
  return [...kept, ...inserted];
}

function decide(rows: readonly Row[], write: RowWrite): { fateOf(row: Row): Fate; inserted: Row[] } {
  switch (write.kind) {
    case 'append':
      return { fateOf: () => undefined, inserted: write.rows.map(complete) };
    case 'overwrite':
      return { fateOf: (row) => (holds(write.where, row) ? 'delete' : undefined), inserted: write.rows.map(complete) };
    case 'delete':
      return { fateOf: (row) => (holds(write.where, row) ? 'delete' : undefined), inserted: [] };
    case 'update':
      return { fateOf: (row) => (holds(write.where, row) ? assign(write.set, row) : undefined), inserted: [] };
    case 'upsert':
      return decideUpsert(rows, write);
    case 'merge':
      return decideMerge(rows, write);
  }
}

function decideUpsert(rows: readonly Row[], write: RowWrite & { kind: 'upsert' }) {
  const matches = (row: SourceRow, other: SourceRow) => JOIN_TESTS[write.on](complete(row), complete(other));
  const isAsNew = (row: SourceRow, other: SourceRow) => !write.isLatestBy || (row.v ?? -1) >= (other.v ?? -1);
  const source: SourceRow[] = [];
  for (const row of write.rows) {
    const rival = source.findIndex((other) => matches(row, other));
    if (rival < 0) source.push(row);
    else if (!write.isLatestBy) throw new Refusal('DELTA_DUPLICATE_KEY');
    else if (isAsNew(row, source[rival])) source[rival] = row;
  }
  return {
    fateOf(row: Row): Fate {
      const partner = source.find((each) => matches(row, each));
      return partner && isAsNew(partner, row) ? { ...row, ...partner } : undefined;
    },
    inserted: source.filter((each) => !rows.some((row) => matches(row, each))).map(complete),
  };
}

function decideMerge(rows: readonly Row[], write: RowWrite & { kind: 'merge' }) {
  const matches = (t: Row, s: SourceRow) => JOIN_TESTS[write.on](t, complete(s));
  const outcome = (when: string, t: Row = EMPTY, s: SourceRow = {}): Fate => {
    const action = write.clauses.find(
      ({ when: own, where }) => own === when && (!where || holds(where.condition, where.of === 't' ? t : complete(s))),
    )?.action;
    if (action === undefined || action === 'delete') return action;
    return action === 'copy' ? { ...t, ...s } : assign(action, t, complete(s));
  };
  return {
    fateOf(row: Row): Fate {
      const partners = write.rows.filter((each) => matches(row, each));
      if (partners.length === 0) return outcome('notMatchedBySource', row);
      const fates = partners.flatMap((each) => outcome('matched', row, each) ?? []);
      if (fates.length > 1 && fates.some((fate) => fate !== 'delete')) {
        // Under the constraint, another row may fail the merge first.
        throw new Refusal('DELTA_DUPLICATE_KEY', 'DELTA_INVALID_VALUE');
      }
      return fates[0];
    },
    inserted: write.rows
      .filter((each) => !rows.some((row) => matches(row, each)))
      .flatMap((each) => (outcome('notMatched', EMPTY, each) as Row | undefined) ?? []),
  };
}

function assign(assignments: Assignments, t: Row, s: Values = EMPTY): Row {
  const add = (left: unknown, right: unknown) =>
    left === null || right === null ? null : Number(left) + Number(right);
  const values = Object.entries(assignments).map(([name, how]) => {
    const [old, given] = [t[name as Column], s[name as Column]];
    if (typeof how === 'string') return [name, how === 'sum' ? add(old, given) : given];
    return [name, 'to' in how ? how.to : add(old, how.add)];
  });
  return { ...t, ...Object.fromEntries(values) };
}

function complete(row: SourceRow): Row {
  return { ...EMPTY, ...row };
}

function compare(left: number | string | null, is: '=' | '<' | '>=', right: number | string | null): boolean {
  if (left === null || right === null) return false;
  return is === '=' ? left === right : is === '<' ? left < right : left >= right;
}
