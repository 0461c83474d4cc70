import { type Runtime, untilAborted } from '@deltawright/schema';

/** Runs a step that an abort ends only `graceMs` later, or that long after its start if the abort came first. */
export async function withGrace<Result>(
  { runtime, signal, graceMs }: { runtime: Runtime; signal: AbortSignal | undefined; graceMs: number },
  step: (signal: AbortSignal | undefined) => Promise<Result>,
): Promise<Result> {
  if (!signal) return step(undefined);
  const controller = new AbortController();
  const stop = () => controller.abort(signal.reason);
  const stopSoon = () => runtime.sleep(graceMs, controller.signal).then(stop, stop);
  signal.addEventListener('abort', stopSoon);
  if (signal.aborted) stopSoon();
  try {
    return await untilAborted(step(controller.signal), controller.signal);
  } finally {
    signal.removeEventListener('abort', stopSoon);
    if (signal.aborted) stop();
  }
}
