import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { embed } from '../../build/embed.ts';
import type { PlantedFault } from './planted-faults.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Writes the simulation and the product's source as one script, so that later edits do not disturb a run. */
export async function bundle(outfile: string, fault?: PlantedFault): Promise<void> {
  const faultPath = fault && join(ROOT, 'packages', fault.file);
  const faultySource = fault && plant(await readFile(faultPath!, 'utf8'), fault);
  const plugin: Plugin = {
    name: 'simulation',
    setup({ onResolve, onLoad }) {
      const { load } = embed('on-demand');
      onResolve({ filter: /^(wasm|glue):/ }, ({ path }) => ({ path, namespace: 'embedded' }));
      onLoad({ filter: /./, namespace: 'embedded' }, async ({ path }) => ({ contents: await load(`\0${path}`) }));
      onLoad({ filter: /\.ts$/ }, ({ path }) =>
        path === faultPath ? { contents: faultySource, loader: 'ts' } : undefined,
      );
    },
  };
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['integration/simulation/child.ts'],
    tsconfig: 'tsconfig.base.json',
    outfile,
    bundle: true,
    metafile: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20.19',
    // The product imports it only to hand Arrow objects to a caller.
    external: ['apache-arrow'],
    logLevel: 'error',
    plugins: [plugin],
  });
  if (fault && !metafile.inputs[`packages/${fault.file}`])
    throw new Error(`${fault.file} is no longer in the product.`);
}

function plant(source: string, { file, text, becomes }: PlantedFault): string {
  const parts = source.split(text);
  if (parts.length === 2) return parts.join(becomes);
  throw new Error(`${file} holds "${text}" ${parts.length - 1} times, not once. Update planted-faults.ts.`);
}
