// Loads the WebAssembly kernels built from kernels/. Compiled code is shared; each instance has its own memory.
import { readBytes } from '#read-bytes';

const compiled = new Map<string, Promise<WebAssembly.Module>>();

export function compileKernel(name: string): Promise<WebAssembly.Module> {
  let module = compiled.get(name);
  if (!module) {
    // This path leads to the same file from src/ and from dist/.
    const url = new URL(`../../dist/kernels/${name}.wasm`, import.meta.url);
    module = readBytes(url).then((bytes) => WebAssembly.compile(bytes));
    compiled.set(name, module);
  }
  return module;
}

export async function loadKernel<Exports>(name: string, imports: WebAssembly.Imports = {}): Promise<Exports> {
  return (await WebAssembly.instantiate(await compileKernel(name), imports)).exports as Exports;
}

const PAGE_BYTES = 65536;

/** Grows a kernel's memory to hold `bytes`. Views of the old buffer are void afterwards. */
export function reserve(memory: WebAssembly.Memory, bytes: number): void {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
}
