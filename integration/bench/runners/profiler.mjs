// `--cpu-prof` would take in the set-up, and does not reach workers that have their own `execArgv`.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';

const START = ['Profiler.enable', 'Profiler.start'];
const STOP_ID = 99;

/** Profiles this thread and every worker. The function that it returns writes `<prefix>.<thread>.cpuprofile`. */
export async function startProfiler(prefix) {
  const session = new Session();
  session.connect();
  /** By session id, what to call with the worker's profile. */
  const workers = new Map();
  const send = (sessionId, id, method) =>
    session.post('NodeWorker.sendMessageToWorker', { sessionId, message: JSON.stringify({ id, method }) });
  session.on('NodeWorker.attachedToWorker', ({ params: { sessionId } }) => {
    workers.set(sessionId, undefined);
    for (const [id, method] of START.entries()) send(sessionId, id, method);
  });
  session.on('NodeWorker.detachedFromWorker', ({ params: { sessionId } }) => {
    workers.get(sessionId)?.();
    workers.delete(sessionId);
  });
  session.on('NodeWorker.receivedMessageFromWorker', ({ params: { sessionId, message } }) => {
    const { id, result } = JSON.parse(message);
    if (id === STOP_ID) workers.get(sessionId)(result?.profile);
  });
  await session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  for (const method of START) await session.post(method);

  return async () => {
    const stopWorker = (sessionId) =>
      new Promise((resolve) => {
        workers.set(sessionId, resolve);
        send(sessionId, STOP_ID, 'Profiler.stop');
      });
    const [main, ...others] = await Promise.all([
      session.post('Profiler.stop'),
      ...[...workers.keys()].map(stopWorker),
    ]);
    session.disconnect();
    writeFileSync(`${prefix}.main.cpuprofile`, JSON.stringify(main.profile));
    for (const [index, profile] of others.filter(Boolean).entries())
      writeFileSync(`${prefix}.worker-${index + 1}.cpuprofile`, JSON.stringify(profile));
  };
}
