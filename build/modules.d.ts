// The modules that build/embed.ts serves, and the part of the WebAssembly global that @types/node leaves out.

declare module 'wasm:*' {
  /** The WASM binary. In a worker this throws: workers are handed the compiled module. */
  export default function bytes(): Uint8Array;
  /** The same, unpacked on another thread. */
  export function load(): Promise<Uint8Array>;
}

declare module 'glue:parquet' {
  export type Glue = typeof import('parquet-wasm/esm');
  /** Starts an instance that shares nothing with earlier ones, so one that has panicked can be dropped. */
  export default function instantiate(module: WebAssembly.Module): Glue;
}

declare module 'glue:sqlparser' {
  export type Glue = typeof import('../node_modules/@guanmingchiu/sqlparser-ts/wasm/sqlparser_rs_wasm.js');
  /** Starts an instance that shares nothing with earlier ones, so one that has panicked can be dropped. */
  export default function instantiate(module: WebAssembly.Module): Glue;
}

/** This build carries its WASM inline. Await `roaringLibraryInitialize()` before use. */
declare module 'roaring-wasm/browser' {
  export * from 'roaring-wasm';
}

declare module 'worker:source' {
  /** A self-contained CommonJS script for `new Worker(source, { eval: true })`. */
  export default function source(): string;
}

declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
  }
  function compile(bytes: Uint8Array): Promise<Module>;
  class Memory {
    readonly buffer: ArrayBuffer;
  }
  class RuntimeError extends Error {}
}
