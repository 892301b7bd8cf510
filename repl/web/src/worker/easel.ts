import type { Engine } from '../engine/engine';
import type { State } from '../engine/requests';
import type { Pixels, View } from './messages';

const mostPixels = 3840 * 2160;
const leastShare = 1 / 4;

/** Draws at the screen's own size, or on fewer pixels while a film plays that could not keep up. */
export class Easel {
  readonly #engine: Engine;
  /** Of the width and of the height. */
  #share = 1;
  #drawnWidth = 0;
  #framesHeld = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Undefined if it would look as the last did. `budget` is in milliseconds. */
  draw(state: State, view: View, budget: number): Pixels | undefined {
    const began = performance.now();
    const pixels = this.#drawAt(state, view, this.#share, true);
    if (pixels) this.#adapt(performance.now() - began, budget);
    this.#framesHeld = pixels ? 0 : this.#framesHeld + 1;
    return this.#framesHeld > 2 ? this.sharpen(state, view) : pixels;
  }

  /** Undefined if what was last drawn is sharp. */
  sharpen(state: State, view: View): Pixels | undefined {
    const [width] = sizeFor(state, view, 1);
    return width === this.#drawnWidth ? undefined : this.#drawAt(state, view, 1, false);
  }

  #drawAt(state: State, view: View, share: number, unlessSame: boolean): Pixels | undefined {
    const [width, height] = sizeFor(state, view, share);
    const { bytes } = this.#engine.now('draw', { width, height, tools: true, unlessSame });
    if (bytes.length === 0) return undefined;
    this.#drawnWidth = width;
    return { width, height, bytes };
  }

  #adapt(spent: number, budget: number): void {
    if (spent < budget && (this.#share === 1 || spent > budget / 2)) return;
    const change = Math.min(Math.max(Math.sqrt((0.75 * budget) / spent), 0.6), 1.15);
    this.#share = Math.min(Math.max(this.#share * change, leastShare), 1);
  }
}

function sizeFor(film: State, view: View, share: number): [number, number] {
  const scale =
    share *
    Math.min(
      view.width / film.width,
      view.height / film.height,
      Math.sqrt(mostPixels / (film.width * film.height)),
    );
  return [
    Math.max(Math.round(film.width * scale), 1),
    Math.max(Math.round(film.height * scale), 1),
  ];
}
