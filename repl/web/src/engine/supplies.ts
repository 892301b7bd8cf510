import type { Bytes } from './requests';

/** All that the engine can ask for, in the order of engine/supplies.hpp. */
export const supplies = [
  'file',
  'folder',
  'part',
  'sound',
  'formula',
  'emoji',
  'lossless',
  'lossy',
] as const;
export type Supply = (typeof supplies)[number];

/** It throws or rejects to refuse, with a message for the script's author. */
export type Supplier = (what: Supply, key: Bytes) => Bytes | Promise<Bytes>;

export const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
export const bytesOf = (text: string): Bytes => new TextEncoder().encode(text);
export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** A key may be a whole sound, which is too long to be a name. */
function nameOf(what: Supply, key: Bytes): string {
  if (what !== 'sound' && what !== 'lossless' && what !== 'lossy') return `${what} ${textOf(key)}`;
  let hash = 0;
  for (const byte of key) hash = Math.imul(hash ^ byte, 0x01000193);
  return `${what} ${key.length} ${hash}`;
}

/** The engine cannot wait. This keeps each answer that comes late, until it asks again. */
export class Pantry {
  readonly #supplier: Supplier;
  readonly #kept = new Map<string, Bytes | Error>();
  readonly #awaited = new Map<string, Promise<unknown>>();

  constructor(supplier: Supplier) {
    this.#supplier = supplier;
  }

  /** Undefined if it is on its way. */
  ask(what: Supply, key: Bytes): Bytes | Error | undefined {
    const name = nameOf(what, key);
    const kept = this.#kept.get(name);
    // The engine keeps sounds and formulas itself.
    if (what === 'sound' && !(kept instanceof Error)) this.#kept.delete(name);
    if (kept || this.#awaited.has(name)) return kept;
    try {
      const answer = this.#supplier(what, key);
      if (!(answer instanceof Promise)) return answer;
      const keeping = answer
        .catch((error) => new Error(messageOf(error)))
        .then((outcome) => this.#awaited.delete(name) && this.#kept.set(name, outcome));
      this.#awaited.set(name, keeping);
      return undefined;
    } catch (error) {
      return new Error(messageOf(error));
    }
  }

  async settled(): Promise<void> {
    await Promise.all(this.#awaited.values());
  }

  /** For when the script's files have changed. */
  forgetFiles(): void {
    for (const names of [this.#kept, this.#awaited]) {
      for (const name of names.keys()) if (/^(file|folder) /.test(name)) names.delete(name);
    }
  }
}
