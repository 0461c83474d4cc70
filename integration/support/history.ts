import type { ProxiedRequest } from './proxy.ts';
import type { TestTable } from './stores.ts';

/** The actions of one kind in one version, as they are stored. */
export async function loggedActions<Action = Record<string, unknown>>(
  table: TestTable,
  version: number,
  kind: string,
): Promise<Action[]> {
  const text = String(await table.read(`_delta_log/${String(version).padStart(20, '0')}.json`));
  return text.split('\n').flatMap((line) => (line && JSON.parse(line)[kind]) || []);
}

/** The data files on the store, whether the table uses them or not. */
export async function dataFiles(table: TestTable): Promise<string[]> {
  return (await table.list()).map(({ path }) => path).filter(isDataFile);
}

export function putsCommit(request: ProxiedRequest): boolean {
  return request.method === 'PUT' && /_delta_log\/\d{20}\.json$/.test(pathOf(request));
}

export function putsDataFile(request: ProxiedRequest): boolean {
  return request.method === 'PUT' && isDataFile(pathOf(request));
}

function isDataFile(path: string): boolean {
  return path.endsWith('.parquet') && !path.includes('_delta_log/');
}

function pathOf({ url }: ProxiedRequest): string {
  return decodeURIComponent(url.split('?')[0]);
}
