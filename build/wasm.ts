import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The wasm-bindgen builds that we embed: `STEM.js` is the glue and `STEM_bg.wasm` the binary. */
const STEMS: Record<string, string> = {
  parquet: 'parquet-wasm/esm/parquet_wasm',
  sqlparser: '@guanmingchiu/sqlparser-ts/wasm/sqlparser_rs_wasm',
};

function libraryFile(name: string, suffix: string): string {
  if (!STEMS[name]) throw new Error(`No WASM library is named ${name}`);
  return fileURLToPath(new URL(`../node_modules/${STEMS[name]}${suffix}`, import.meta.url));
}

export function binaryPath(name: string): string {
  return libraryFile(name, '_bg.wasm');
}

export function binaryPaths(): string[] {
  return Object.keys(STEMS).map(binaryPath);
}

/** Lets a caller lay its input out in the library's memory, which saves a copy. See `inPlace`. */
function withInputInPlace(glue: string): string {
  const copy = 'getUint8ArrayMemory0().set(arg, ptr / 1);';
  if (!glue.includes(copy)) throw new Error('The Parquet glue no longer copies its input as build/wasm.ts expects');
  return glue.replace(copy, `if (arg.layOut) arg.layOut(getUint8ArrayMemory0().subarray(ptr)); else ${copy}`);
}

/**
 * wasm-bindgen's glue keeps its one instance in module variables, and can never start another.
 * Inside a function, each call has variables and finalizers of its own.
 */
export function glueModule(name: string): string {
  const glue = readFileSync(libraryFile(name, '.js'), 'utf8');
  const declaration = /^export ((?:async )?function|class|const) (\w+)/gm;
  const names = Array.from(glue.matchAll(declaration), (match) => match[2]);
  const body = (name === 'parquet' ? withInputInPlace(glue) : glue)
    .replace(declaration, '$1 $2')
    .replace(/^export \{ initSync.*$/m, '')
    .replaceAll('import.meta.url', 'undefined');
  return `export default function instantiate(compiled) {
${body}
initSync({ module: compiled });
return { ${names.join(', ')} };
}`;
}
