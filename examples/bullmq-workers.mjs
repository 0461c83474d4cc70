// BullMQ workers that write to Delta tables. Every job fails once after its work is done, and still counts once.
// node examples/bullmq-workers.mjs FOLDER redis://127.0.0.1:6379
import { FlowProducer, Queue, QueueEvents, Worker } from 'bullmq';
import { DeltaTable, sql } from 'deltawright';

const [folder, url] = process.argv.slice(2);
const connection = { url };
const QUEUE = 'lake';

/** Each worker has its own handles, as it would on a machine of its own. */
async function startWorker() {
  const open = (name, schema) => DeltaTable.create(`${folder}/${name}`, { schema, ifNotExists: true });
  const readings = await open('readings', { sensor: 'integer not null', minute: 'integer not null' });
  const views = await open('views', { page: 'string not null', views: 'long not null' });

  const handlers = {
    // The receipt is the job's result. Files of a failed attempt are never published, and vacuum deletes them.
    stage: ({ data: { sensor } }) => readings.stage(Array.from({ length: 60 }, (_, minute) => ({ sensor, minute }))),
    // Runs when all its children have ended, and adds their rows in one commit.
    publish: async (job) => readings.publish(Object.values(await job.getChildrenValues())),
    // The key comes from the data: BullMQ's own job ids start again if Redis is emptied.
    count: ({ data: { logFile, rows } }) =>
      views
        .merge(rows, { on: ['page'], idempotencyKey: logFile })
        .whenMatchedUpdate({ set: { views: sql`t.views + s.views` } })
        .whenNotMatchedInsertAll()
        .execute(),
  };

  async function handle(job) {
    const result = await handlers[job.name](job);
    if (job.attemptsMade === 0) throw new Error('Stands in for a crash before the job is acknowledged');
    console.log(`${job.name} on attempt ${job.attemptsMade + 1}: ${result.skipped ?? 'done'}`);
    return result;
  }
  const worker = new Worker(QUEUE, handle, { connection });
  return worker.on('failed', (job, error) => console.log(`${job.name} failed: ${error.message}`));
}

const workers = await Promise.all([1, 2, 3].map(startWorker));
const [queue, events] = [new Queue(QUEUE, { connection }), new QueueEvents(QUEUE, { connection })];
const flows = new FlowProducer({ connection });
try {
  await events.waitUntilReady();
  const opts = { attempts: 3, failParentOnFailure: true };
  const children = [1, 2, 3, 4].map((sensor) => ({ name: 'stage', queueName: QUEUE, data: { sensor }, opts }));
  const { job: publish } = await flows.add({ name: 'publish', queueName: QUEUE, children, opts: { attempts: 3 } });

  const logs = [1, 2, 3, 4, 5, 6].map((hour) => ({
    logFile: `access-${hour}.log`,
    rows: ['/home', `/news/${hour % 2}`].map((page) => ({ page, views: hour })),
  }));
  const counts = await queue.addBulk(logs.map((data) => ({ name: 'count', data, opts: { attempts: 3 } })));

  await Promise.all([publish, ...counts].map((job) => job.waitUntilFinished(events)));
  console.table(await (await DeltaTable.open(`${folder}/views`)).toArray());
} finally {
  await Promise.all([...workers, queue, events, flows].map((each) => each.close()));
}
