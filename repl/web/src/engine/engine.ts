import type { Bytes, Reply, Requests } from './requests';
import { bytesOf, Pantry, type Supplier, supplies, textOf } from './supplies';
import { systemCalls } from './system';

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  room(length: number): number;
  serve(jsonLength: number): number;
}

/** The engine has said no, and is as it was. Anything else that it throws has broken it. */
export class Refusal extends Error {}

/** One instance of the WebAssembly engine. It reaches nothing but its supplier. */
export class Engine {
  readonly pantry: Pantry;
  #exports!: Exports;
  #answer: Bytes = new Uint8Array();

  private constructor(supplier: Supplier) {
    this.pantry = new Pantry(supplier);
  }

  static async start(module: WebAssembly.Module, supplier: Supplier): Promise<Engine> {
    const engine = new Engine(supplier);
    const instance = await WebAssembly.instantiate(module, {
      ...systemCalls(module, () => engine.#view()),
      appl: {
        ask: engine.#ask.bind(engine),
        take: (room: number) => engine.#bytesAt(room, engine.#answer.length).set(engine.#answer),
      },
    });
    engine.#exports = instance.exports as unknown as Exports;
    engine.#exports._initialize();
    return engine;
  }

  /** Undefined if it needs a supply that is on its way. Throws Refusal. */
  attempt<Name extends keyof Requests>(
    name: Name,
    asked: Requests[Name][0],
    bytes: Bytes = new Uint8Array(),
  ): Reply<Name> | undefined {
    const json = bytesOf(JSON.stringify({ ...asked, name }));
    const length = json.length + bytes.length;
    const room = this.#bytesAt(this.#exports.room(length), length);
    room.set(json);
    room.set(bytes, json.length);
    const places = this.#exports.serve(json.length) >>> 0;
    const part = (at: number): Bytes =>
      this.#bytesAt(this.#view().getUint32(at, true), this.#view().getUint32(at + 4, true));
    const said = JSON.parse(textOf(part(places)));
    if (said?.refusal !== undefined) throw new Refusal(said.refusal);
    return said?.delayed ? undefined : { said, bytes: part(places + 8).slice() };
  }

  /** For a request that needs no supply. */
  now<Name extends keyof Requests>(name: Name, asked: Requests[Name][0]): Reply<Name> {
    const reply = this.attempt(name, asked);
    if (!reply) throw new Refusal(`${name} has met a delay`);
    return reply;
  }

  /** Asks again after each delay. */
  async request<Name extends keyof Requests>(
    name: Name,
    asked: Requests[Name][0],
    bytes?: Bytes,
  ): Promise<Reply<Name>> {
    for (;;) {
      const reply = this.attempt(name, asked, bytes);
      if (reply) return reply;
      await this.pantry.settled();
    }
  }

  // The memory's buffer is another each time that it grows.
  #view(): DataView {
    return new DataView(this.#exports.memory.buffer);
  }

  #bytesAt(place: number, length: number): Bytes {
    return new Uint8Array(this.#exports.memory.buffer, place >>> 0, length);
  }

  #ask(what: number, key: number, keyLength: number, answerLength: number): number {
    const [given, refused, delayed] = [0, 1, 2];
    const answer = this.pantry.ask(supplies[what] ?? 'file', this.#bytesAt(key, keyLength).slice());
    if (!answer) return delayed;
    this.#answer = answer instanceof Error ? bytesOf(answer.message) : answer;
    this.#view().setUint32(answerLength >>> 0, this.#answer.length, true);
    return answer instanceof Error ? refused : given;
  }
}
