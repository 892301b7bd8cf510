import workerSource from 'bundled:worker';
import type { Bytes, Reply, Requests } from '../engine/requests';
import { messageOf, type Supplier } from '../engine/supplies';
import type { FromWorker, News, ToWorker } from '../worker/messages';

export interface Listener {
  supply: Supplier;
  hear?(news: News): void;
  /** The engine has crashed, and has been ended. */
  mourn?(cause: string): void;
}

interface Pending {
  resolve(reply: never): void;
  reject(error: Error): void;
}

/** What a request rejects with if its engine is ended first. */
export class Stopped extends Error {}

let workerAddress: string | undefined;

/** An engine in a worker of its own. */
export class RemoteEngine {
  readonly #worker: Worker;
  readonly #listener: Listener;
  readonly #pending = new Map<number, Pending>();
  #orders = 0;
  #films = 0;
  isEnded = false;

  constructor(module: WebAssembly.Module, listener: Listener) {
    workerAddress ??= URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
    this.#listener = listener;
    this.#worker = new Worker(workerAddress, { name: 'APPL' });
    this.#worker.onmessage = (event) => this.#hear(event.data);
    this.#worker.onerror = (event) =>
      this.#hear({ broken: event.message ?? 'its worker cannot start' });
    this.post({ module });
  }

  post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  request<Name extends keyof Requests>(
    name: Name,
    asked: Requests[Name][0],
    bytes?: Bytes,
  ): Promise<Reply<Name>> {
    return new Promise((resolve, reject) => {
      if (this.isEnded) return reject(new Stopped('the film has been stopped'));
      if (name === 'open') ++this.#films;
      const id = ++this.#orders;
      this.post({ order: { id, name, asked, bytes } });
      this.#pending.set(id, { resolve, reject });
    });
  }

  end(cause: Error = new Stopped('the film has been stopped')): void {
    this.isEnded = true;
    this.#worker.terminate();
    for (const pending of this.#pending.values()) pending.reject(cause);
    this.#pending.clear();
  }

  async #hear(message: FromWorker): Promise<void> {
    if (this.isEnded) return;
    if ('news' in message && message.films === this.#films) this.#listener.hear?.(message.news);
    if ('done' in message) {
      const pending = this.#pending.get(message.done);
      this.#pending.delete(message.done);
      if (message.refusal === undefined) pending?.resolve(message as never);
      else pending?.reject(new Error(message.refusal));
    }
    if ('catchUp' in message)
      setTimeout(() => this.post({ supplied: message.catchUp, bytes: new Uint8Array() }));
    if ('broken' in message) {
      this.end(new Error(message.broken));
      this.#listener.mourn?.(message.broken);
    }
    if ('need' in message) {
      try {
        const bytes = await this.#listener.supply(message.what, message.key);
        this.post({ supplied: message.need, bytes });
      } catch (error) {
        this.post({ supplied: message.need, refusal: messageOf(error) });
      }
    }
  }
}
