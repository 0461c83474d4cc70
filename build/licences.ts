import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TsdownPlugin } from 'tsdown';
import { binaryPaths } from './wasm.ts';

const PACKAGE_ROOT = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** Ships the licence of every library in the bundle, and fails the build if one has none. */
export function licences(): TsdownPlugin {
  return {
    name: 'licences',
    generateBundle(_, bundle) {
      // Each format and its types are separate builds into one folder. One of them writes the file.
      if (!('index.mjs' in bundle)) return;
      const roots = new Set(
        [...this.getModuleIds(), ...binaryPaths()].flatMap((id) => PACKAGE_ROOT.exec(id)?.[0] ?? []),
      );
      const source = [...new Set(Array.from(roots, noticeOf))].sort().join(`\n\n${'='.repeat(80)}\n\n`);
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENSES.txt', source });
    },
  };
}

function noticeOf(root: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const texts = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((path) => /^(wasm[\\/])?(licen[cs]e|notice)/i.test(path))
    .map((path) => readFileSync(join(root, path), 'utf8').trim());
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
