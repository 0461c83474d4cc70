import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { glueModule } from './wasm.ts';

const NO_BINARY = `export const load = () => { throw new Error('A worker must be handed its compiled WASM module.'); };
export default load;`;

const withoutBinaries: Plugin = {
  name: 'without-binaries',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(wasm|glue):/ }, ({ path }) => {
      const [namespace, name] = path.split(':');
      return { namespace, path: name };
    });
    onLoad({ filter: /./, namespace: 'wasm' }, () => ({ contents: NO_BINARY }));
    onLoad({ filter: /./, namespace: 'glue' }, ({ path }) => ({ contents: glueModule(path) }));
    // Workers never hand Arrow objects to a caller, so they never reach the lazy import.
    onResolve({ filter: /^apache-arrow$/ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : undefined));
  },
};

/** The worker's entry as one script that needs no file beside it, and so survives a user's own bundler. */
export async function bundleWorker(): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
    entryPoints: ['packages/deltawright/src/worker.ts'],
    tsconfig: 'tsconfig.base.json',
    bundle: true,
    write: false,
    platform: 'node',
    format: 'cjs',
    target: 'node20.19',
    minifyWhitespace: true,
    plugins: [withoutBinaries],
  });
  return outputFiles[0].text;
}
