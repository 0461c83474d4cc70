import { parentPort, workerData } from 'node:worker_threads';
import { useParquetModule } from '@deltawright/columnar';
import { transferListOf } from '../buffers.ts';
import { type JobInput, type JobName, runJob } from './jobs.ts';
import { errorToWire, type WireError } from './wire-error.ts';

export interface WorkerSetup {
  readonly parquet: Parameters<typeof useParquetModule>[0];
}

export interface JobRequest {
  readonly name: JobName;
  readonly input: JobInput<JobName>;
}

/** `ready` comes first, and then one reply for each request, in order. */
export type JobReply =
  | { readonly kind: 'ready' }
  | { readonly kind: 'done'; readonly output: unknown }
  | { readonly kind: 'failed'; readonly error: WireError };

/** Makes this thread a worker of the WorkerPool that started it. */
export function serveJobs(): void {
  const port = parentPort;
  if (!port) throw new TypeError('serveJobs() runs only in a worker thread');
  const reply = (message: JobReply) => port.postMessage(message, transferListOf(message));
  useParquetModule((workerData as WorkerSetup).parquet);
  port.on('message', (requests: readonly JobRequest[]) => {
    for (const { name, input } of requests) {
      try {
        reply({ kind: 'done', output: runJob(name, input) });
      } catch (error) {
        reply({ kind: 'failed', error: errorToWire(error) });
      }
    }
  });
  reply({ kind: 'ready' });
}
