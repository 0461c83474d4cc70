import { setMaxListeners } from 'node:events';
import { throwIfAborted } from '@deltawright/schema';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs `work` until the caller aborts, or `timeoutMs` pass without a call of `progress`. Either aborts work's signal
 * and rejects at once, as SDKs ignore their signal while they fetch credentials.
 */
export async function withDeadline<T>(
  timeoutMs: number,
  callerSignal: AbortSignal | undefined,
  work: (signal: AbortSignal, progress: () => void) => Promise<T>,
): Promise<T> {
  throwIfAborted(callerSignal);
  const controller = new AbortController();
  let stop = () => {};
  const stopped = new Promise<never>((_, reject) => {
    stop = () => {
      reject(Object.assign(new Error(`No answer within ${timeoutMs} ms`), { code: 'ETIMEDOUT' }));
      controller.abort();
    };
  });
  // biome-ignore lint/plugin: a real network needs the real clock, whatever clock is injected.
  const timer = setTimeout(stop, Math.min(timeoutMs, LONGEST_TIMER_MS));
  // Node warns of a leak at the eleventh listener, and one operation has more requests than that in flight.
  if (callerSignal) setMaxListeners(0, callerSignal);
  callerSignal?.addEventListener('abort', stop);
  try {
    return await Promise.race([work(controller.signal, () => timer.refresh()), stopped]);
  } catch (error) {
    throwIfAborted(callerSignal);
    throw error;
  } finally {
    clearTimeout(timer);
    callerSignal?.removeEventListener('abort', stop);
  }
}
