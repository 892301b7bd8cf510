/** The C library's idea of a system: a clock, and an empty folder that cannot be written in. */
export function systemCalls(
  module: WebAssembly.Module,
  memory: () => DataView,
): WebAssembly.Imports {
  const [noSuchFile, notImplemented] = [44, 52];
  const known: Record<string, (...numbers: never[]) => number> = {
    clock_time_get: (_clock: number, _precision: bigint, time: number) => {
      memory().setBigUint64(time >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    environ_sizes_get: (count: number, size: number) => {
      for (const place of [count, size]) memory().setUint32(place >>> 0, 0, true);
      return 0;
    },
    environ_get: () => 0,
    __syscall_getcwd: (room: number) => {
      memory().setUint16(room >>> 0, '/'.charCodeAt(0), true);
      return 2;
    },
  };
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    const refuse = () => (group === 'env' ? -noSuchFile : notImplemented);
    imports[group] = { ...imports[group], [name]: known[name] ?? refuse };
  }
  return imports;
}
