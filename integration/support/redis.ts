import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { aptProgram, run } from './install.ts';
import { Daemons, onFreePort } from './services.ts';
import { settings } from './settings.ts';

/** Installs Redis if it is missing, and starts an empty one on loopback. Call it inside a test or a hook. */
export async function startRedis(): Promise<{ url: string; stop(): Promise<void> }> {
  await aptProgram('redis-server', 'redis-server');
  const daemons = new Daemons(await mkdtemp(join(settings().scratch, 'redis-')));
  return onFreePort(async (port) => {
    const command = ['redis-server', '--bind', '127.0.0.1', '--port', `${port}`, '--save', ''];
    const ping = () => run(['redis-cli', '-h', '127.0.0.1', '-p', `${port}`, 'ping']).catch(() => '');
    await daemons.start('redis', command, { PATH: process.env.PATH }, async () => (await ping()).startsWith('PONG'));
    return { url: `redis://127.0.0.1:${port}`, stop: () => daemons.stop() };
  });
}
