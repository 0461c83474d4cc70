import { serveJobs } from '@deltawright/files';

serveJobs();
