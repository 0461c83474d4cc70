// pnpm integration [--compose] [--no-build] [--install-only] [vitest's arguments]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import {
  exclusively,
  installCompose,
  installFakeGcs,
  installMinio,
  installPeers,
  ROOT,
  run,
} from './support/install.ts';
import { startServices } from './support/services.ts';

const ownFlags = ['--compose', '--no-build', '--'];
const args = process.argv.slice(2);

if (args.includes('--install-only')) {
  await Promise.all([installPeers(), installMinio(), installFakeGcs(), installCompose()]);
  process.exit();
}

const starting = startServices({ compose: args.includes('--compose') });
const building = !args.includes('--no-build') && exclusively('build', () => run(['npm', 'run', 'build']));
await Promise.allSettled([starting, building]);
const services = await starting;
try {
  await building;
  const vitest = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--config', 'integration/vitest.config.ts'];
  const child = spawn(process.execPath, [...vitest, ...args.filter((arg) => !ownFlags.includes(arg))], {
    cwd: ROOT,
    stdio: 'inherit',
  });
  process.once('exit', () => child.kill());
  const [code] = await once(child, 'exit');
  process.exitCode = code ?? 1;
} finally {
  await services.stop();
}
