import type { Bytes, Finding, Reply, Requests, Suggestions } from '../engine/requests';
import { bytesOf, type Supplier, textOf } from '../engine/supplies';
import { equipment } from '../player/equipment';
import { fetchBytes } from '../player/films';
import { addFonts, type ScriptFilm, supplierFor } from '../player/projector';
import { RemoteEngine } from '../player/remote';

/** Answers questions about a script, in an engine of its own that never runs one. */
export class Desk {
  readonly #film: () => ScriptFilm;
  #engine?: RemoteEngine;

  constructor(film: () => ScriptFilm) {
    this.#film = film;
  }

  async check(source: string): Promise<Finding[]> {
    return (await this.#ask('check', this.#named(), bytesOf(source))).said;
  }
  /** `cursor` counts UTF-16's units. */
  async suggest(source: string, cursor: number): Promise<Suggestions> {
    const offset = bytesOf(source.slice(0, cursor)).length;
    return (await this.#ask('suggest', { ...this.#named(), offset }, bytesOf(source))).said;
  }
  async help(query: string, source: string): Promise<string> {
    return (await this.#ask('help', { ...this.#named(), query }, bytesOf(source))).said;
  }
  async format(source: string): Promise<string> {
    return (await this.#ask('format', this.#named(), bytesOf(source))).said;
  }
  /** A script's file as text, however an editor saved it. */
  async decode(file: Bytes): Promise<string> {
    return (await this.#ask('decode', {}, file)).said;
  }
  /** It rejects if the file is no font. */
  async familyOf(font: Bytes): Promise<string> {
    return (await this.#ask('addFont', {}, font)).said[0] ?? '';
  }

  #named(): { script: string } {
    return { script: this.#film().name ?? '' };
  }

  async #ask<Name extends keyof Requests>(
    name: Name,
    asked: Requests[Name][0],
    bytes: Bytes,
  ): Promise<Reply<Name>> {
    const module = await equipment.engine();
    if (!this.#engine || this.#engine.isEnded)
      this.#engine = new RemoteEngine(module, { supply: supplierFor(equipment, this.#film) });
    this.#engine.post({ forgetFiles: true });
    return this.#engine.request(name, asked, bytes);
  }
}

/** The one-file page. It runs the script, so it has an engine that can be ended. */
export async function makePage(
  film: ScriptFilm,
  title: string,
  parameters: Record<string, string>,
  signal: AbortSignal,
): Promise<Bytes> {
  const usual = supplierFor(equipment, () => film);
  const supply: Supplier = async (what, key) => {
    if (what === 'lossless' || what === 'lossy')
      return (await import('./encoding')).encodeSound(key, what === 'lossless');
    return what === 'part' && textOf(key).endsWith('.html')
      ? fetchBytes(`${textOf(key)}.txt`)
      : usual(what, key);
  };
  const engine = new RemoteEngine(await equipment.engine(), { supply });
  signal.addEventListener('abort', () => engine.end());
  try {
    signal.throwIfAborted();
    await addFonts(engine, equipment, film);
    return (
      await engine.request('page', {
        script: film.name ?? '',
        source: String(film.source),
        title,
        parameters,
      })
    ).bytes;
  } finally {
    engine.end();
  }
}
