import { bundleWorker } from './worker.ts';

process.stdout.write(await bundleWorker());
