import { columnValues, concatColumns, sliceBatch } from '@deltawright/columnar';
import { evaluate } from '@deltawright/expression';
import { DeltaError, field } from '@deltawright/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Binder } from '../../packages/expression/src/bind/binder.ts';
import { functionNames } from '../../packages/expression/src/functions/table.ts';
import { parse } from '../../packages/expression/src/parse/parse.ts';
import { spark } from '../support/index.ts';

const SEED = Number(process.env.SEED ?? 1);
const ROW_COUNT = 24;
const EXPRESSIONS_A_QUERY = 200;
/** Otherwise `a = b` may be answered by `b = a` from the same query, which fails on other rows. */
const SPARK_SETTINGS = { 'spark.sql.subexpressionElimination.enabled': 'false' };

/** Each column's type, and the values that its rows are drawn from, with null. */
const COLUMNS: Record<string, [type: string, values: string]> = {
  y: ['tinyint', '0; 1; -1; 7; 127; -128'],
  h: ['smallint', '0; 2; -3; 200; 32767'],
  n: ['int', '0; 1; 2; -1; -2; 3; 12; 45; 2147483647; -2147483648'],
  k: ['int', '0; 1; 2; 3; 5; -1; -2; -7; 12'],
  l: ['bigint', '0; 1; -5; 3000000000; 9007199254740993; 9223372036854775807; -9223372036854775808'],
  f: ['float', "0; 0.1; -2.5; 16777216; '3.4e38'; 'NaN'; '-inf'"],
  x: ['double', "0; '-0.0'; 1; 0.1; 2.5; -3.5; 1e-5; 12345678.125; 1e300; 'NaN'; 'inf'"],
  p: ['decimal(12,2)', '0; 1; 0.05; -2.50; 10.45; 9999999999.99'],
  w: ['decimal(38,18)', '0; 1; 0.000000000000000001; -1.5; 33333333333333333333.333333333333333333'],
  g: ['decimal(38,0)', '0; 3; -7; 99999999999999999999999999999999999999'],
  b: ['boolean', 'true; false'],
  v: ['string', "''; 'a'; 'ab'; 'aaa'; ' A b '; 'a,b,,c'; 'Straße'; 'é🌼x'; '\uff5e'; '50%'; 'a_b'"],
  u: [
    'string',
    "'1'; ' 12 '; '-0'; '1.5'; '1e2'; '.5'; 'NaN'; 'yes'; 'x'; '2024'; '2024-2-29'; '2023-02-29'; '2024-03-09 8:30'; " +
      "'2024-03-09T08:30:00.1234567Z'; '2024-03-09 08:30:00-0130'; '2024-03-09 08:30:00 UTC+1'",
  ],
  z: ['binary', "''; 'a'; 'ab'; 'é'"],
  d: ['date', "'1970-01-01'; '1969-12-31'; '2024-02-29'; '2024-01-31'; '2021-01-03'; '1500-03-01'; '9999-12-31'"],
  at: ['timestamp', "'1970-01-01'; '1969-12-31 23:59:59.5'; '2024-02-29'; '2024-03-31 08:30:15.000120'"],
  ntz: ['timestamp_ntz', "'2024-02-29'; '2023-01-31 12:00:00.25'; '1900-01-01 00:00:01'"],
  a: ['array<int>', 'array(); array(1); array(3, 1, 3, 2); array(2, NULL, NULL)'],
  m: ['map<string,bigint>', "map(); map('a', 1); map('ab', NULL, '', 2)"],
  r: ['struct<a:int,b:string>', "struct(1, 'a'); struct(1, NULL); struct(NULL, 'b'); struct(2, 'a')"],
};

/** In a form, each `#name` is replaced by one of these. */
const OPERANDS: Record<string, string> = {
  whole: 'y; h; n; k; l; r.a; 0; 2; -3; 100; 3000000000; 2Y',
  number: 'y; h; n; k; l; f; x; p; w; g; p; w; 0; 3; -1; 1.5; 0.001; 2.5D; 1000L; NULL',
  column: 'y; h; n; l; f; x; p; w; g',
  small: 'k; 0; 1; 2; -2',
  places: '0; 1; 2; -1; -2; 20',
  text: "v; v; v; u; r.b; 'a'; ''; ','; 'aa'",
  time: "d; at; ntz; DATE '2024-02-29'; TIMESTAMP '2024-01-31 08:30:15'",
  any: 'y; n; l; f; x; p; w; g; b; v; u; u; z; d; at; ntz; a; r; NULL',
  list: 'a; a; array(k, n); array(1, 2); array(l, 3)',
  truth: 'b; n > 1; x < p; v IS NULL; k = 2; d >= at',
  type: 'tinyint; int; bigint; float; double; decimal(5,1); decimal(38,10); boolean; string; date; timestamp; timestamp_ntz',
  compare: '=; <>; <; <=; >; >=; <=>; IS DISTINCT FROM',
  op: '+; -; *; /; %',
  regex: String.raw`'^[a-z]+$'; r'^\S+\s'; '(?i)^[p-t]+R'; '^.{3}$'; r'[\w-%]{3}'; 'a|,,'; r'\p{Lu}'`,
  unit: 'YEAR; MONTH; WEEK; DAY; HOUR; MINUTE; SECOND',
  pattern: String.raw`'a%'; '%b%'; '_'; '%🌼_'; '%\%'; 'a\_b'; 'STRA%'; v`,
};

/** A leading number is how many expressions to make of the form. `{a|b}` makes a form of each. */
const FORMS = `
  60 #number #op #column
  12 #column #op #number #op 3
  10 #column div #whole
  1 NULL {+|/|%} p ; p {*|/} NULL
  4 #whole {&|^} #whole ; ~#whole | k ; u #op #column ; - #column ; + #column
  50 #column #compare #number
  25 #any #compare #any
  8 #time #compare #time ; #text #compare #text ; u #compare #time ; #list #compare #list ; (k, v) #compare r
  8 #column {IN|NOT IN} (#number, #number, 1) ; #column BETWEEN #number AND #number
  3 #text IN ('a', #text) ; d IN (#time, '2024-01-31') ; (k, v) IN ((1, 'a'), (2, 'ab')) ; n IN ('1', 2)
  4 #text {LIKE|NOT LIKE|ILIKE} #pattern ; v LIKE {ANY|ALL} ('a%', '%b') ; v LIKE '%!%' ESCAPE '!'
  4 #truth {AND|OR} NOT #truth ; (#truth) IS {TRUE|NOT FALSE|UNKNOWN} ; #any IS NOT NULL
  3 k <> 0 AND #column / k > 1 ; k = 0 OR #column % k = 1 ; if(k = 0, NULL, #column / k)
  8 CASE WHEN #truth THEN #number WHEN #truth THEN #column END ; CASE k WHEN 1 THEN #time ELSE #time END
  40 {CAST|TRY_CAST}(#any AS #type)
  30 TRY_CAST(u AS #type)
  2 CAST({m|a|r} AS string) ; CAST(a AS array<#type>) ; CAST(r AS struct<c:bigint,e:binary>) ; n::string
  2 {boolean|int|bigint|float|double|string}(#column) ; {date|timestamp|to_date|to_timestamp}(u)
  4 {coalesce|nvl|ifnull|nullif|greatest|least|equal_null|mod|pmod}(#column, #number) ; coalesce(#any, #any)
  2 {isnull|isnotnull}(#any) ; nvl2(#any, v, 'none') ; greatest(#time, #time) ; least(#text, #text) ; nanvl(x, #number)
  5 {abs|negative|positive|sign|signum|floor|ceil|ceiling|round|isnan|sqrt}(#column)
  12 {round|bround}(#column, #places)
  2 float({exp|ln|log|log2|log10}(#column)) ; float({power|pow|log}(#column, #number))
  2 {length|len|char_length|character_length|octet_length|lower|lcase|upper|ucase|reverse|md5|sha1}(#text)
  2 {trim|ltrim|rtrim|btrim}(v) ; trim({BOTH|LEADING|TRAILING} #text FROM v) ; btrim(v, #text) ; sha2(v, 256) ; length(z)
  3 {substring|substr|left|right|repeat|lpad|rpad}(v, #small) ; substring(v, #small, #small) ; substring(v FROM k FOR 2)
  3 {lpad|rpad}(v, k, #text) ; {split_part|substring_index}(v, #text, #small) ; locate(#text, v, #small)
  3 {instr|locate|startswith|endswith|contains|replace}(v, #text) ; replace(v, #text, '$&') ; position(#text IN v)
  4 concat(v, #column) ; #text || #time ; concat_ws(#text, v, k, array(u, v)) ; concat(a, #list) ; z || z
  4 v {RLIKE|NOT RLIKE} #regex ; {rlike|regexp|regexp_like}(v, #regex) ; split(v, #regex) ; regexp_replace(v, #regex, '<$0>')
  1 split(v, {''|','}) ; split(v, {''|','}, k) ; regexp_extract(v, '(a+)(b)?'{|, 0|, 2}) ; regexp_replace(v, '(a)(b)?', '$2$11', 1)
  2 date_format(#time, 'EEE EEEE d MMM MMMM yy h:m a') ; from_unixtime(n{|, 'yyyyMMdd'}) ; unix_timestamp({at|d|ntz|u})
  1 {to_date|to_timestamp|unix_timestamp}(date_format(at, 'dd/MM/yyyy H:mm'), 'dd/MM/yyyy H:mm') ; to_date(u, {'yyyy-M-d'|'yyyy'})
  2 {year|quarter|month|day|dayofmonth|dayofyear|dayofweek|weekday|weekofyear|hour|minute|second|last_day}(#time)
  5 EXTRACT(#unit FROM #time) ; date_part('#unit', at) ; date_trunc('#unit', #time) ; trunc(#time, '{YEAR|MM|WEEK|QUARTER}')
  10 #time {+|-} INTERVAL #places #unit ; timestampadd(#unit, #small, #time) ; timestampdiff(#unit, #time, #time)
  2 #time + INTERVAL {'1 day 2 hours'|'1.5' SECOND|1 YEAR 2 MONTHS} ; d {+|-} k ; make_date(2023, k, 29)
  3 {date_add|date_sub|add_months}(#time, #small) ; {datediff|date_diff}(#time, #time)
  2 date_format(#time, 'yyyy-MM-dd HH:mm:ss.SSS') ; unix_{seconds|millis|micros}(at) ; timestamp_{seconds|millis|micros}(n)
  2 #list[#small] ; {get|element_at|try_element_at}(#list, #small) ; m[#text] ; element_at(m, v) ; map_contains_key(m, v)
  2 {size|cardinality|array_size|array_distinct|reverse}(#list) ; {size|map_keys|map_values}(m) ; array_join(a, v)
  3 array_{contains|append|remove}(a, #small) ; array_{union|intersect|except}(#list, #list) ; array(#number, #column)
  2 named_struct('one', #any, 'two', v) ; struct(k, v AS name).name ; map(v, #column, 'key', 1)
`;

const random = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 50_000 });
const draw = (choices: string) => choices.split('; ')[random.pop()! % choices.split('; ').length];

function expand(form: string): string[] {
  const choice = /\{(.*?)\}/.exec(form);
  return choice ? choice[1].split('|').flatMap((each) => expand(form.replace(choice[0], () => each))) : [form];
}

const expressions = [
  ...new Set(
    FORMS.trim()
      .split('\n')
      .flatMap((line) => {
        const [, count, forms] = /(\d+) (.*)/.exec(line)!;
        return forms
          .split(' ; ')
          .flatMap(expand)
          .flatMap((form) => Array(Number(count)).fill(form));
      })
      .map((form) => form.replace(/#(\w+)/g, (_, name) => draw(OPERANDS[name]))),
  ),
];

const rows = Array.from({ length: ROW_COUNT }, () =>
  Object.values(COLUMNS).map(([type, values]) => `CAST(${draw(`${values}; NULL`)} AS ${type})`),
);
const names = Object.keys(COLUMNS);
const tableOf = (values: string[][]) => `VALUES ${values.map((row) => `(${row})`)} AS t(${names})`;

const bind = (text: string, t: any[] = []) => new Binder({ t, nowMs: 0 }).bind(parse(text));
const columns = names.map((_, index) => concatColumns(rows.map((row) => evaluate(bind(row[index]), { length: 1 }))));
const fields = names.map((name, index) => field(name, columns[index].type));
const batch = { length: ROW_COUNT, columns: new Map(names.map((name, index) => [name, columns[index]])) };

/** A value as text that is never null. Both engines compute it, which tests the cast to string as well. */
const shown = (text: string) => `coalesce('=' || CAST((${text}) AS string), 'null')`;
const FAILS = 'fails';

type Answer = 'refused' | { type: string; values: string[] };

function orFailure<T>(compute: () => T): T | typeof FAILS {
  try {
    return compute();
  } catch (error) {
    if (error instanceof DeltaError) return FAILS;
    throw error;
  }
}

function sparkName(type: any): string {
  if (type.kind === 'decimal') return `decimal(${type.precision},${type.scale})`;
  if (type.kind === 'array') return `array<${sparkName(type.element)}>`;
  if (type.kind === 'map') return `map<${sparkName(type.key)},${sparkName(type.value)}>`;
  if (type.kind === 'struct') return `struct<${type.fields.map((each) => `${each.name}:${sparkName(each.type)}`)}>`;
  return { byte: 'tinyint', short: 'smallint', integer: 'int', long: 'bigint' }[type.kind as string] ?? type.kind;
}

function ours(text: string): Answer {
  const bound = orFailure(() => ({ type: bind(text, fields).type, expr: bind(shown(text), fields) }));
  if (bound === FAILS) return 'refused';
  const run = (start: number, end: number) =>
    orFailure(() => columnValues(evaluate(bound.expr, { length: end - start, t: sliceBatch(batch, start, end) })));
  const whole = run(0, ROW_COUNT);
  const values = rows.flatMap((_, row) => run(row, row + 1)) as string[];
  expect(whole, `${text}: all rows at once`).toEqual(values.includes(FAILS) ? FAILS : values);
  return { type: sparkName(bound.type), values };
}

/** `try_to_binary` turns any error in its argument into null, which shows Spark's failures row by row. */
async function sparks(texts: string[], table: string): Promise<Answer[]> {
  const cells = texts.map((text) => `coalesce(string(try_to_binary(${shown(text)}, 'utf-8')), '${FAILS}')`);
  const query = `SELECT array(${cells}) AS cells, array(${texts.map((text) => `typeof(${text})`)}) AS types FROM ${table}`;
  try {
    const result: any[] = await spark.sql(query, SPARK_SETTINGS);
    return texts.map((_, index) => ({ type: result[0].types[index], values: result.map((row) => row.cells[index]) }));
  } catch (error) {
    if (!/SQLSTATE/.test(String(error))) throw error;
    if (texts.length === 1) return ['refused'];
    const half = texts.length >> 1;
    return [...(await sparks(texts.slice(0, half), table)), ...(await sparks(texts.slice(half), table))];
  }
}

/** Where Spark wraps or rounds without a word, and we fail or are exact. docs/expressions.md lists them. */
function isKnownDeparture(text: string, inputs: string[], ourValue: string): boolean {
  const has = (pattern: RegExp) => inputs.some((input) => pattern.test(input));
  if (/^(?:- |negative\(|abs\()/.test(text)) return ourValue !== FAILS && has(/\d{20}.* AS decimal/);
  if (/CAST\(.* AS timestamp\)/.test(text)) return ourValue[0] !== '=' && has(/\d{16}|e38|e300/);
  if (text.startsWith('pmod(')) return ourValue.startsWith('=-') && has(/-128 |-2147483648|-9223372036854775808/);
  if (text.includes(' div ')) return ourValue === FAILS && has(/\d{20}.* AS decimal/);
  return /^(?:ceil|ceiling|floor)\(/.test(text) && ourValue === FAILS && has(/NaN|inf|e38|e300/);
}

function difference(text: string, our: Answer, their: Answer): string[] {
  if (our === 'refused' || their === 'refused') {
    return our === their ? [] : [`${text}: only ${our === 'refused' ? 'we refuse' : 'Spark refuses'} it`];
  }
  if (our.type !== their.type) return [`${text}: our type is ${our.type}, Spark's ${their.type}`];
  // Java before 19 prints some floats with a digit more than they need.
  const read = { float: (cell) => Math.fround(Number(cell.slice(1))), double: (cell) => Number(cell.slice(1)) }[
    our.type
  ];
  const exact = (cell: string) => (read && cell[0] === '=' ? read(cell) : cell);
  const used = [...names.keys()].filter((index) => new RegExp(`\\b${names[index]}\\b`).test(text));
  return rows
    .flatMap((row, index) => {
      const inputs = used.map((column) => row[column]);
      const [value, theirValue] = [our.values[index], their.values[index]];
      if (Object.is(exact(value), exact(theirValue)) || isKnownDeparture(text, inputs, value)) return [];
      return `${text}: we give ${value}, Spark ${theirValue}, for ${inputs.join(', ')}`;
    })
    .slice(0, 1);
}

test('every function is among the expressions, but for those that read the clock', () => {
  const unused = functionNames().filter((name) => !expressions.some((text) => new RegExp(`\\b${name}\\(`).test(text)));
  expect(unused).toEqual(['current_timestamp', 'now', 'current_date']);
});

test('each expression has the type and the values that Spark gives it, or both fail', async () => {
  const answers = new Map(expressions.map((text) => [text, ours(text)]));
  const accepted = expressions.filter((text) => answers.get(text) !== 'refused');
  const groups = expressions.filter((text) => answers.get(text) === 'refused').map((text) => [text]);
  const refusedCount = groups.length;
  while (accepted.length > 0) groups.push(accepted.splice(0, EXPRESSIONS_A_QUERY));
  const differences: string[] = [];
  for (const texts of groups) {
    const theirs = await sparks(texts, tableOf(answers.get(texts[0]) === 'refused' ? rows.slice(0, 1) : rows));
    differences.push(...texts.flatMap((text, index) => difference(text, answers.get(text)!, theirs[index])));
  }
  expect(differences).toEqual([]);
  expect(refusedCount).toBeLessThan(expressions.length / 10);
});
