import { columnsUsed, type Expr, junction } from './expr.ts';

/** A join condition, taken apart. It is true for a pair of rows exactly where all of its parts are. */
export interface Join {
  /** Both sides of a key have one type. */
  readonly keys: { readonly target: Expr; readonly source: Expr; readonly nullSafe: boolean }[];
  /** Also holds the terms that read no column. */
  readonly targetOnly: Expr;
  readonly sourceOnly: Expr;
  readonly residual: Expr;
}

export function splitJoin(on: Expr): Join {
  const keys: Join['keys'] = [];
  const terms = { none: [], t: [], s: [], both: [] } as Record<ReturnType<typeof sideOf>, Expr[]>;
  for (const term of on.kind === 'and' ? on.args : [on]) {
    const key = keyOf(term);
    if (key) keys.push(key);
    else terms[sideOf(term)].push(term);
  }
  return {
    keys,
    targetOnly: junction('and', [...terms.none, ...terms.t]),
    sourceOnly: junction('and', terms.s),
    residual: junction('and', terms.both),
  };
}

function keyOf(term: Expr): Join['keys'][number] | undefined {
  if (term.kind !== 'compare' || (term.op !== '=' && term.op !== '<=>')) return undefined;
  const target = term.args.find((arg) => sideOf(arg) === 't');
  const source = term.args.find((arg) => sideOf(arg) === 's');
  return target && source && { target, source, nullSafe: term.op === '<=>' };
}

function sideOf(expr: Expr): 'none' | 't' | 's' | 'both' {
  const readsSource = columnsUsed(expr, 's').length > 0;
  if (columnsUsed(expr, 't').length > 0) return readsSource ? 'both' : 't';
  return readsSource ? 's' : 'none';
}
