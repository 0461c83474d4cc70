import instantiate, { type Glue } from 'glue:parquet';
import wasmBytes, { load as loadWasmBytes } from 'wasm:parquet';

/** WASM memory never shrinks, so an instance that one large row group has grown past this is dropped. */
const MAX_KEPT_MEMORY_BYTES = 512 * 2 ** 20;

interface Handle {
  free(): void;
}

let compiled: WebAssembly.Module | undefined;
let preloading: Promise<void> | undefined;
let instance: Glue | undefined;
let lent: Handle | undefined;

/** The compiled Parquet library, which can be posted to a worker. */
export function parquetModule(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(wasmBytes());
  return compiled;
}

/** Compiles the library without stalling this thread. Never rejects: the first use tries again, and reports. */
export function preloadParquet(): Promise<void> {
  const compile = async () => {
    compiled ??= await WebAssembly.compile(await loadWasmBytes());
  };
  preloading ??= compile().catch(() => {});
  return preloading;
}

/** Await this before a first use that may come while the library is being preloaded. */
export function parquetPreloading(): Promise<void> | undefined {
  return compiled ? undefined : preloading;
}

/** Gives this thread the module that another has compiled. */
export function useParquetModule(module: WebAssembly.Module): void {
  compiled = module;
}

/**
 * Runs `work`, which must free every handle that it makes, or leave one to `freeLater`, whose memory then lasts until
 * the next call. A panic leaks stack and heap, so any error ends the instance.
 */
export function withParquet<Result>(work: (parquet: Glue, freeLater: (handle: Handle) => void) => Result): Result {
  const parquet = instance ?? instantiate(parquetModule());
  if (instance) lent?.free();
  instance = undefined;
  lent = undefined;
  let kept: Handle | undefined;
  const result = work(parquet, (handle) => {
    kept = handle;
  });
  if (parquet.wasmMemory().buffer.byteLength <= MAX_KEPT_MEMORY_BYTES) [instance, lent] = [parquet, kept];
  return result;
}

/** Stands for `length` bytes of input, which `layOut` writes straight into the library's memory, over whatever is there. */
export function inPlace(length: number, layOut: (memory: Uint8Array) => void): Uint8Array {
  return { length, layOut } as unknown as Uint8Array;
}
