import source from 'worker:source';
import { WorkerPool } from '@deltawright/files';

/** The process's one pool. It starts no thread until a job is large enough to need one. */
export const sharedPool = new WorkerPool({ source });
