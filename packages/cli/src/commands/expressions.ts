import { type Sql, sql } from '@deltawright/deltawright';
import type { Pairs } from '../arguments.ts';

/** The values of `--set` as expressions. To the library, a plain string would be a literal. */
export function expressions(set: Pairs): Record<string, Sql> {
  const expression = (text: string) => sql(Object.assign([text], { raw: [text] }));
  return Object.fromEntries(Object.entries(set).map(([column, text]) => [column, expression(text)]));
}
