import { disk, type TestTable } from '../../support/index.ts';
import { open } from '../helpers.ts';

export async function versionOf(place: TestTable): Promise<number> {
  return (await (await open(place)).describe()).version;
}

/** A handle whose writes start from the present version, and so lose to every later one. */
export async function pinned(place: TestTable) {
  return open(place, { version: await versionOf(place) });
}

/** A copy without the log before its last checkpoint, or any checksum, so that a reader must rely on that checkpoint. */
export async function fromLastCheckpoint(place: TestTable): Promise<TestTable> {
  const { version } = JSON.parse(String(await place.read('_delta_log/_last_checkpoint')));
  const copy = disk.newTable();
  for (const { path } of await place.list()) {
    const isEarlier = Number(/^_delta_log\/(\d{20})\./.exec(path)?.[1]) < version;
    if (!isEarlier && !path.endsWith('.crc')) await copy.write(path, await place.read(path));
  }
  return copy;
}
