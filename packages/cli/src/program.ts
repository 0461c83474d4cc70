// Every command's flags and help. What a command does is loaded when it runs, so that start-up stays quick.
import { Command, Option } from 'commander';
import { version } from '../../../package.json';
import {
  amount,
  assignments,
  byteCount,
  columnList,
  instant,
  names,
  nonEmpty,
  pairs,
  tableLocation,
  wholeNumber,
} from './arguments.ts';
import type { Context } from './context.ts';
import { inputOptions } from './input/options.ts';
import { ClauseFlags } from './merge-clauses.ts';

const OVERVIEW = `
A table is a folder, or a URL that starts with s3://, az://, abfss:// or gs://.
Credentials come from each cloud's usual variables and profiles.

Examples:
  deltawright append ./orders orders.csv --create
  deltawright upsert ./orders changes.csv --on id
  deltawright read ./orders --where "total > 100"
  deltawright doctor s3://lake/orders

Exit codes:
  0 done         2 wrong command line   4 conflict   6 outcome unknown
  1 unexpected   3 bad input            5 storage    7 table missing or unfit
  130 interrupted

For a command's flags and examples, run deltawright COMMAND --help.`;

const flag = (flags: string, description: string, parse?: (text: string, earlier: never) => unknown) => {
  const option = new Option(flags, description);
  return parse ? option.argParser(parse as (text: string, earlier: unknown) => unknown) : option;
};
const grouped = (heading: string, options: Option[]) => options.map((option) => option.helpGroup(heading));

const JSON_RESULT = flag('--json', 'print the result as JSON');
const COMMITTING = grouped('Commit options:', [
  flag('--dry-run', 'report what would change, and change nothing'),
  flag('--message <text>', 'a note to store with the commit'),
  flag('--on-conflict <action>', 'what to do if another writer changes the same rows (default: retry)').choices([
    'retry',
    'fail',
  ]),
  flag('--timeout <seconds>', 'how long to keep trying to commit (default: 600)', amount),
]);
const WRITING = [
  JSON_RESULT,
  ...COMMITTING,
  ...grouped('Commit options:', [
    flag('--idempotency-key <key>', 'name this write, so that running it again does nothing', nonEmpty),
    flag('--isolation <level>', "the isolation level (default: the table's)").choices([
      'Serializable',
      'WriteSerializable',
    ]),
  ]),
];
const LAYOUT = [
  flag('--partition-by <columns>', "the new table's partition columns", names),
  flag('--cluster-by <columns>', "the new table's clustering columns", names),
  flag('--property <name=value>', 'a property of the new table (repeatable)', pairs('delta.enableChangeDataFeed=true')),
];
const LOADING = [
  flag('--create', "create the table if there is none, with the files' columns and inferred types"),
  ...LAYOUT,
  flag('--merge-schema', 'add the columns that the table lacks'),
  ...WRITING,
  ...inputOptions,
];
const LATEST_BY = flag('--latest-by <columns>', "of rows with one key, the table's included, keep the highest", names);
const TIME_TRAVEL = [
  flag('--version <number>', 'a past version', wholeNumber).conflicts('timestamp'),
  flag('--timestamp <time>', 'the version at a time, such as 2026-03-09T08:30:00Z', instant),
];
const ROW_OUTPUT = [
  flag('--columns <names>', 'only these columns, separated by commas', names),
  flag('--limit <rows>', 'stop after this many rows (default: 100 for a table on a terminal, else all)', wholeNumber),
  flag('--format <format>', 'how to print rows (default: table)').choices(['table', 'csv', 'jsonl']),
  flag('--json', 'the same as --format jsonl').conflicts('format'),
  flag('--verbatim', 'in CSV, do not guard text that a spreadsheet would run as a formula'),
];
const ROWS_TO_CHANGE = flag(
  '--where <condition>',
  'the rows, in Spark SQL; "true" means all',
  nonEmpty,
).makeOptionMandatory();
const REWRITING = [
  flag('--where <condition>', 'only the files that may hold such rows', nonEmpty),
  flag('--target-file-size <size>', "such as 256MiB (default: the table's, else 128MiB)", byteCount),
  ...WRITING,
];

interface Definition {
  readonly summary: string;
  /** Follows the summary in the command's own help. */
  readonly detail?: string;
  readonly loadsFiles?: boolean;
  readonly flags: readonly Option[];
  readonly examples: readonly string[];
}

export function buildProgram(context: Context): Command {
  const { terminal } = context;
  const lines = (text: string) => text.replace(/\n$/, '').split('\n');
  const program = new Command('deltawright')
    .description('Load, change, read and maintain Delta Lake tables, safely beside other writers.')
    .version(version, '-V, --version', 'print the version of deltawright')
    .helpOption('-h, --help', 'show this help')
    .helpCommand(false)
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({
      writeOut: (text) => terminal.say(...lines(text)),
      writeErr: (text) => terminal.warn(...lines(text)),
    })
    .showHelpAfterError('Run deltawright --help for the commands.')
    .addHelpText('after', OVERVIEW);
  const define = (name: string, definition: Definition) => defineCommand(program, name, definition);

  program.commandsGroup('Write:');
  define('create', {
    summary: 'create an empty table',
    detail: 'To take the columns from a file instead, use append --create.',
    flags: [
      flag(
        '--schema <columns>',
        'names and Spark SQL types, separated by commas (repeatable)',
        columnList,
      ).makeOptionMandatory(),
      ...LAYOUT,
      flag(
        '--constraint <name=sql>',
        'a condition that every row must meet (repeatable)',
        pairs('"positive=total > 0"'),
      ),
      flag('--name <name>', "the table's name"),
      flag('--description <text>', "the table's description"),
      flag('--if-not-exists', 'keep a table that is there, if it has these columns').conflicts('replace'),
      flag('--replace', 'empty and redefine a table that is there; its history stays'),
      JSON_RESULT,
      ...COMMITTING,
    ],
    examples: [
      './orders --schema "id long not null, status string, total decimal(12,2)"',
      's3://lake/events --schema "day date, body variant" --partition-by day --if-not-exists',
    ],
  }).action(async (table, flags) => (await import('./commands/create.ts')).create(context, table, flags));

  const loading = () => import('./commands/load.ts');
  define('append', {
    summary: 'add the rows of CSV, JSON or Parquet files',
    loadsFiles: true,
    flags: LOADING,
    examples: [
      './orders orders.csv --create',
      's3://lake/orders "exports/*.parquet" --idempotency-key 2026-03-09',
      './orders dirty.csv --timezone Europe/Berlin --rejects bad-rows.jsonl',
    ],
  }).action(async (table, files, flags) => (await loading()).append(context, table, files, flags));

  define('upsert', {
    summary: 'update rows by key from files, and insert the new ones',
    detail: 'A column that the files lack keeps its value.',
    loadsFiles: true,
    flags: [
      flag('--on <columns>', 'the key columns, separated by commas', names).makeOptionMandatory(),
      LATEST_BY,
      ...LOADING,
    ],
    examples: ['./orders changes.csv --on id', './orders events.jsonl --on region,id --latest-by updated_at --dry-run'],
  }).action(async (table, files, flags) => (await loading()).upsert(context, table, files, flags));

  const clauseFlags = new ClauseFlags();
  const merge = define('merge', {
    summary: 'update, delete and insert rows from files, clause by clause',
    detail: 'In conditions and values, t is the table and s the files.',
    loadsFiles: true,
    flags: [
      flag(
        '--on <keys>',
        'key columns separated by commas, or a condition such as "t.id = s.order_id"',
        nonEmpty,
      ).makeOptionMandatory(),
      LATEST_BY,
      ...clauseFlags.options,
      ...LOADING,
    ],
    examples: [
      './orders changes.csv --on id \\\n    --when-matched-delete --where s.deleted \\\n    --when-matched-update \\\n    --when-not-matched-insert --where "NOT s.deleted"',
      './stock sales.csv --on "t.sku = s.item" \\\n    --when-matched-update --set "count = t.count - s.sold"',
    ],
  });
  const clauses = clauseFlags.listenTo(merge);
  merge.action(async (table, files, flags) => (await loading()).merge(context, table, files, { ...flags, clauses }));

  const changing = () => import('./commands/change.ts');
  define('update', {
    summary: 'change the rows that meet a condition',
    flags: [
      ROWS_TO_CHANGE,
      flag(
        '--set <column=sql>',
        'a new value in Spark SQL, so text takes quotes (repeatable)',
        assignments,
      ).makeOptionMandatory(),
      ...WRITING,
    ],
    examples: [`./orders --where "id = 7" --set "status = 'paid'" --set "total = total * 1.2"`],
  }).action(async (table, flags) => (await changing()).update(context, table, flags));

  define('delete', {
    summary: 'delete the rows that meet a condition',
    flags: [ROWS_TO_CHANGE, ...WRITING],
    examples: [`./orders --where "status = 'void'" --dry-run`],
  }).action(async (table, flags) => (await changing()).deleteRows(context, table, flags));

  program.commandsGroup('Read:');
  const reading = () => import('./commands/read.ts');
  const inspecting = () => import('./commands/inspect.ts');
  define('read', {
    summary: 'print rows as a table, CSV or JSON Lines',
    detail: 'Rows come in no promised order.',
    flags: [flag('--where <condition>', 'only these rows, in Spark SQL', nonEmpty), ...ROW_OUTPUT, ...TIME_TRAVEL],
    examples: [
      `./orders --where "status = 'open'" --columns id,total`,
      './orders --version 3 --format csv > orders.csv',
    ],
  }).action(async (table, flags) => (await reading()).read(context, table, flags));

  define('describe', {
    summary: "show a table's columns, size and properties",
    flags: [...TIME_TRAVEL, JSON_RESULT],
    examples: ['./orders', './orders --version 3 --json'],
  }).action(async (table, flags) => (await inspecting()).describe(context, table, flags));

  define('history', {
    summary: 'list commits, newest first',
    flags: [
      flag('--limit <commits>', 'stop after this many (default: 20, or all with --json)', wholeNumber),
      flag('--json', 'print each commit in full, as JSON Lines'),
    ],
    examples: ['./orders --limit 5'],
  }).action(async (table, flags) => (await inspecting()).history(context, table, flags));

  define('changes', {
    summary: 'print the rows that commits changed',
    detail: 'The table needs the property delta.enableChangeDataFeed=true.',
    flags: [
      flag('--start-version <number>', 'the first version', wholeNumber).conflicts('startTimestamp'),
      flag('--start-timestamp <time>', 'or the first commit from this time', instant),
      flag('--end-version <number>', 'the last version (default: the latest)', wholeNumber).conflicts('endTimestamp'),
      flag('--end-timestamp <time>', 'or the last commit up to this time', instant),
      ...ROW_OUTPUT,
    ],
    examples: ['./orders --start-version 12 --json'],
  }).action(async (table, flags) => (await reading()).changes(context, table, flags));

  program.commandsGroup('Maintain:');
  define('optimize', {
    summary: 'join small files, or order rows so that reads skip more',
    flags: [flag('--z-order-by <columns>', 'order rows for filters on these columns', names), ...REWRITING],
    examples: ['./orders', `./orders --z-order-by customer --where "day >= '2026-03-01'"`],
  }).action(async (table, flags) => (await changing()).optimize(context, table, flags));

  define('purge', {
    summary: 'rewrite files without their deleted rows',
    detail: 'The old files stay until vacuum deletes them.',
    flags: REWRITING,
    examples: ['./orders'],
  }).action(async (table, flags) => (await changing()).purge(context, table, flags));

  define('vacuum', {
    summary: 'delete the files that no retained version needs',
    detail: "Other old files under the table's root go too, unless their names start with _ or a dot.",
    flags: [
      flag('--retention-hours <hours>', "how long unused files stay (default: the table's, else 168)", amount),
      flag('--force', 'allow a shorter retention; safe only while nobody else uses the table'),
      flag('--dry-run', 'list the files, and delete nothing'),
      JSON_RESULT,
    ],
    examples: ['./orders --dry-run', './orders'],
  }).action(async (table, flags) => (await import('./commands/vacuum.ts')).vacuum(context, table, flags));

  define('restore', {
    summary: 'make a past version the current one',
    detail: 'This is a new commit, so it can be undone.',
    flags: [
      ...TIME_TRAVEL,
      flag('--force', 'also revive files that are past the retention; safe only while no vacuum runs'),
      ...WRITING,
    ],
    examples: ['./orders --version 41 --dry-run'],
  }).action(async (table, flags) => (await changing()).restore(context, table, flags));

  define('doctor', {
    summary: 'check credentials, permissions and that commits are safe',
    detail: 'It writes and deletes a few small files in a hidden folder of its own. The table need not exist yet.',
    flags: [JSON_RESULT],
    examples: ['s3://lake/orders'],
  }).action(async (table, flags) => (await import('./commands/doctor.ts')).doctor(context, table, flags));

  return program.helpCommand('help [command]', "show a command's flags and examples");
}

function defineCommand(program: Command, name: string, definition: Definition): Command {
  const { summary, detail = '', loadsFiles, flags, examples } = definition;
  const command = program
    .command(name)
    .summary(summary)
    .description(`${summary[0].toUpperCase()}${summary.slice(1)}. ${detail}`.trim())
    .argument('<table>', "the table's folder or URL", tableLocation)
    .showHelpAfterError(`Run deltawright ${name} --help for its flags and examples.`)
    .addHelpText('after', ['\nExamples:', ...examples.map((example) => `  deltawright ${name} ${example}`)].join('\n'));
  // Were standard input the default, an unset variable in a script would load no rows, and succeed.
  if (loadsFiles) command.argument('<files...>', 'files or globs, or - for standard input');
  for (const option of flags) {
    command.addOption(option);
    if (option.required && !addsUp(option)) refuseRepeats(command, option);
  }
  return command;
}

function addsUp({ parseArg, description }: Option): boolean {
  return parseArg === names || description.includes('(repeatable');
}

/** Commander keeps the last value, with which `--where a --where b` would delete more than was meant. */
function refuseRepeats(command: Command, option: Option): void {
  let uses = 0;
  command.on(`option:${option.name()}`, () => {
    if (++uses > 1) command.error(`error: option '${option.flags}' can be given only once`);
  });
}
