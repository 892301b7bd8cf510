import type { Bytes, FontListing, Reply, Requests } from '../engine/requests';
import { bytesOf, type Supplier, textOf } from '../engine/supplies';
import type { News, View } from '../worker/messages';
import { RemoteEngine, Stopped } from './remote';
import { decodeSound } from './sound';

/** Where the engine and our own files come from: a folder, or the page itself. */
export interface Equipment {
  engine(): Promise<WebAssembly.Module>;
  part(name: string): Promise<Bytes>;
  fonts: FontListing[];
}

export interface ScriptFilm {
  /** What its messages call it. */
  name?: string;
  source: string | Bytes;
  /** Gives a file that the script names, by its path from the script. Without this it has none. */
  readFile?(path: string): Promise<Bytes>;
  /** Gives the names in a folder, in order. Without this, every folder is empty. */
  listFolder?(path: string): Promise<string[]>;
  /** TrueType or OpenType files, which the script can then name. */
  fonts?: Bytes[];
}

export type Film = ScriptFilm | { pack: Bytes };

export function supplierFor(equipment: Equipment, film: () => Film | undefined): Supplier {
  return async (what, key) => {
    if (what === 'part') return equipment.part(textOf(key));
    if (what === 'sound') return decodeSound(key);
    const own = film() as Partial<ScriptFilm> | undefined;
    if (what === 'folder')
      return bytesOf(JSON.stringify((await own?.listFolder?.(textOf(key))) ?? []));
    if (own?.readFile) return own.readFile(textOf(key));
    throw new Error(`cannot read ${textOf(key)}: this page does not hold it`);
  };
}

export async function addFonts(
  engine: RemoteEngine,
  equipment: Equipment,
  film?: Film,
): Promise<void> {
  const own = (film && 'fonts' in film && film.fonts) || [];
  await Promise.all([
    ...[...equipment.fonts].reverse().map((listing) => engine.request('addFont', listing)),
    ...own.map((file) => engine.request('addFont', {}, file)),
  ]);
}

const fontsOf = (film?: Film): unknown[] =>
  film && 'source' in film ? (film.fonts ?? []) : [film];

/** In milliseconds. A worker that has heard nothing for so long is taken to be in an endless loop. */
const patience = 1500;

/** Keeps one film in an engine, and starts another engine whenever that has had to be ended. */
export class Projector {
  film?: Film;
  parameters: Record<string, string> = {};
  title = '';
  hasSound = false;
  readonly #equipment: Equipment;
  readonly #hear: (news: News) => void;
  readonly #mourn: (cause: string) => void;
  #engine?: RemoteEngine;
  #view?: View;
  #openings = 0;
  #isOpening = false;
  #opened: Promise<unknown> = Promise.resolve();

  constructor(equipment: Equipment, hear: (news: News) => void, mourn: (cause: string) => void) {
    this.#equipment = equipment;
    // What the old film says while it is being replaced is of no use.
    this.#hear = (news) => this.#isOpening || hear(news);
    this.#mourn = mourn;
  }

  get isRunning(): boolean {
    return this.#engine?.isEnded === false;
  }

  /** True if it is in the same engine as the last, and so has kept that one's place if asked to. */
  open(film: Film, keepPlace: boolean): Promise<boolean> {
    const opening = this.#open(film, keepPlace, ++this.#openings);
    this.#opened = opening.catch(() => {});
    return opening;
  }

  async request<Name extends keyof Requests>(
    name: Name,
    asked: Requests[Name][0],
  ): Promise<Reply<Name>> {
    await this.#opened;
    if (!this.#engine) throw new Stopped('no film is open');
    return this.#engine.request(name, asked);
  }

  setView(view: View): void {
    this.#view = view;
    this.#engine?.post({ view });
  }

  stop(): void {
    ++this.#openings;
    this.#engine?.end();
  }

  async #open(film: Film, keepPlace: boolean, turn: number): Promise<boolean> {
    const [before, after] = [fontsOf(this.film), fontsOf(film)];
    const hasSameFonts =
      before.length === after.length && before.every((font, at) => font === after[at]);
    const isNewScript = film !== this.film;
    this.film = film;
    this.#isOpening = true;
    const module = await this.#equipment.engine();
    if (turn !== this.#openings) throw new Stopped('another film has been opened');
    if (!hasSameFonts || !(await this.#answers())) this.#engine?.end();
    if (turn !== this.#openings) throw new Stopped('another film has been opened');
    const old = this.isRunning ? this.#engine : undefined;
    const engine = old ?? (await this.#startEngine(module, film));
    if (isNewScript) engine.post({ forgetFiles: true });
    if (turn === this.#openings) this.#isOpening = false;
    const opening = { parameters: this.parameters, keepPlace };
    if ('pack' in film) await engine.request('open', opening);
    else {
      const source = typeof film.source === 'string' ? bytesOf(film.source) : film.source;
      await engine.request('open', { ...opening, script: film.name ?? 'film.appl' }, source);
    }
    return old !== undefined;
  }

  /** Script that C++ has entered, such as a LET, cannot be put aside to hear a message. */
  #answers(): Promise<boolean> {
    if (!this.isRunning) return Promise.resolve(false);
    return new Promise((resolve) => {
      setTimeout(resolve, patience, false);
      this.#engine?.request('scout', { seconds: 0 }).then(
        () => resolve(true),
        (error) => resolve(!(error instanceof Stopped)),
      );
    });
  }

  async #startEngine(module: WebAssembly.Module, film: Film): Promise<RemoteEngine> {
    const supply = supplierFor(this.#equipment, () => this.film);
    const engine = new RemoteEngine(module, { supply, hear: this.#hear, mourn: this.#mourn });
    this.#engine = engine;
    if (this.#view) engine.post({ view: this.#view });
    const fontsAdded = addFonts(engine, this.#equipment, film);
    const loaded = 'pack' in film ? engine.request('load', {}, film.pack) : undefined;
    const [, reply] = await Promise.all([fontsAdded, loaded]);
    ({ title: this.title, hasSound: this.hasSound } = reply?.said ?? {
      title: '',
      hasSound: false,
    });
    return engine;
  }
}
