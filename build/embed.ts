import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, constants } from 'node:zlib';
import { binaryPath, glueModule } from './wasm.ts';
import { bundleWorker } from './worker.ts';

const EMBEDDED = /^(wasm|glue|worker):\w+$/;
const ROOT = fileURLToPath(new URL('..', import.meta.url));

interface Loaders {
  wasm(name: string): string;
  worker(): string | Promise<string>;
}

/** For the published bundle, which must run with no file beside it. */
const inline: Loaders = {
  wasm(name) {
    const packed = brotliCompressSync(readFileSync(binaryPath(name)), {
      params: { [constants.BROTLI_PARAM_QUALITY]: 6, [constants.BROTLI_PARAM_LGWIN]: 23 },
    });
    return `import { promisify } from 'node:util';
import { brotliDecompress, brotliDecompressSync } from 'node:zlib';
const packed = () => Buffer.from('${packed.toString('base64')}', 'base64');
export default () => brotliDecompressSync(packed(), { chunkSize: 1 << 20 });
export const load = () => promisify(brotliDecompress)(packed(), { chunkSize: 1 << 23 });`;
  },
  worker: async () => `export default () => ${JSON.stringify(await bundleWorker())};`,
};

/** For tests, which pay only for what they call. esbuild's plugins are asynchronous, hence the child process. */
const onDemand: Loaders = {
  wasm: (name) => `import { readFileSync } from 'node:fs';
const bytes = () => readFileSync(${JSON.stringify(binaryPath(name))});
export default bytes;
export const load = async () => bytes();`,
  worker: () => `import { execFileSync } from 'node:child_process';
const options = { cwd: ${JSON.stringify(ROOT)}, encoding: 'utf8', maxBuffer: Infinity };
let source;
export default () => (source ??= execFileSync(process.execPath, ['--import', 'tsx', 'build/print-worker.ts'], options));`,
};

/** A Vite and Rolldown plugin that serves the modules declared in modules.d.ts. */
export function embed(mode: 'inline' | 'on-demand') {
  const loaders = mode === 'inline' ? inline : onDemand;
  return {
    name: 'embed',
    resolveId: (id: string) => (EMBEDDED.test(id) ? `\0${id}` : undefined),
    load(id: string) {
      if (!id.startsWith('\0') || !EMBEDDED.test(id.slice(1))) return undefined;
      const [kind, name] = id.slice(1).split(':');
      if (kind === 'glue') return glueModule(name);
      return kind === 'wasm' ? loaders.wasm(name) : loaders.worker();
    },
  };
}
