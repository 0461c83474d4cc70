import { defineConfig } from 'tsdown';
import { embed } from './build/embed.ts';
import { licences } from './build/licences.ts';
import { rebundling } from './build/rebundling.ts';

const library = { index: 'packages/deltawright/src/index.ts', testing: 'packages/deltawright/src/testing.ts' };

// The dependencies of package.json stay external, and are only ever imported lazily. All else is bundled.
export default defineConfig({
  entry: library,
  // One build makes all the entries of a format, so that they share their classes and one copy of the WASM.
  format: { esm: { entry: { ...library, bin: 'packages/cli/src/bin.ts' } }, cjs: {} },
  fixedExtension: true,
  dts: true,
  deps: { onlyBundle: false },
  plugins: [embed('inline'), licences(), rebundling()],
  report: false,
  checks: { legacyCjs: false, pluginTimings: false },
  // A `require` gives a CommonJS caller the same copy of apache-arrow, or of an SDK, as its own.
  outputOptions: { dynamicImportInCjs: false },
});
