// The other end of writers.ts. It is plain JavaScript, so that it loads the built package as a user's program does.
import { DeltaTable, sql } from '../../dist/index.mjs';

const handles = new Map();

async function handleOn({ url, storage, version }) {
  if (version !== undefined) return DeltaTable.open(url, { storage, version });
  const key = JSON.stringify([url, storage]);
  if (!handles.has(key)) handles.set(key, await DeltaTable.open(url, { storage }));
  return handles.get(key);
}

const jobs = {
  create: async ({ url, storage }, options) => (await DeltaTable.create(url, { ...options, storage })).describe(),
  call: async (place, method, ...args) => (await handleOn(place))[method](...args),

  async add(place, rows, options) {
    const events = [];
    const result = await (await handleOn(place))
      .merge(rows, { on: ['id'], onEvent: (event) => events.push(event), ...options })
      .whenMatchedUpdate({ set: { n: sql`t.n + s.n` } })
      .whenNotMatchedInsertAll()
      .execute();
    return { ...result, events };
  },
};

process.on('message', ({ id, job, args }) =>
  jobs[job](...args).then(
    (result) => process.send({ id, result }),
    (error) => process.send({ id, error: { code: error.code, message: error.stack } }),
  ),
);
process.on('disconnect', () => process.exit());
