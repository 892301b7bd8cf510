import type { Bytes, Report, Requests } from '../engine/requests';
import type { Supply } from '../engine/supplies';

/** How the film is being looked at. */
export interface View {
  /** The room for it, in the screen's own pixels. */
  width: number;
  height: number;
  visible: boolean;
  audible: boolean;
}

export interface Pixels {
  width: number;
  height: number;
  /** As in an ImageData. */
  bytes: Bytes;
}

export type News = Omit<Report, 'progress'> & {
  busy: boolean;
  pixels?: Pixels;
  /** The frame's sound: 16 bits, left and right in turn. */
  samples?: Bytes;
};

export type Order = { id: number; name: keyof Requests; asked: object; bytes?: Bytes };

export type ToWorker =
  | { module: WebAssembly.Module }
  | { order: Order }
  | { view: View }
  | { forgetFiles: true }
  | { supplied: number; bytes?: Bytes; refusal?: string };

export type FromWorker =
  /** It counts the films that it has opened, the one that the news is of included. */
  | { news: News; films: number }
  | { done: number; said?: unknown; bytes?: Bytes; refusal?: string }
  | { need: number; what: Supply; key: Bytes }
  /** It is answered as a need is, once the page has dealt with all that came before. */
  | { catchUp: number }
  | { broken: string };
