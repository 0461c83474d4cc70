// Answers one JSON line with another: `load` reads a step's rows into memory, and `run` times the step.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { tableFromIPC } from 'apache-arrow';
import { DeltaTable, sql } from '../../dist/index.mjs';

let step;
let parts = [];

function load(command) {
  step = command.step;
  if (!step.file) return {};
  const rows = tableFromIPC(readFileSync(step.file));
  const size = rows.numRows / (step.calls ?? 1);
  parts = Array.from({ length: step.calls ?? 1 }, (_, call) => rows.slice(call * size, (call + 1) * size));
  if (step.asObjects)
    parts = parts.map((part) => Array.from(part, (row) => ({ ...row.toJSON(), at: new Date(row.at) })));
  return {};
}

const OPERATIONS = {
  async append(table) {
    for (const part of parts) await table.append(part);
  },
  async upsert(table) {
    for (const part of parts) await table.upsert(part, { on: [step.on] });
  },
  delete: (table) => table.delete({ where: step.where }),
  update(table) {
    const set = Object.fromEntries(Object.entries(step.set).map(([name, text]) => [name, sql([text])]));
    return table.update({ where: step.where, set });
  },
  optimize: (table) => table.optimize({ zOrderBy: step.zOrderBy }),
  async scan(table) {
    const batches = [];
    for await (const batch of table.batches()) batches.push(batch);
  },
};

const COMMANDS = {
  load,
  async create({ table, schema }) {
    await DeltaTable.create(table.url, { schema, storage: table.storage });
    return {};
  },
  async run({ table }) {
    const start = performance.now();
    await OPERATIONS[step.op](await DeltaTable.open(table.url, { storage: table.storage }));
    return { seconds: (performance.now() - start) / 1000 };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const command = JSON.parse(line);
  console.log(JSON.stringify(await COMMANDS[command.name](command)));
}
