import type { State } from '../engine/requests';
import type { Pixels } from '../worker/messages';
import { playIcon } from './bar';
import { icon, iconButton, make } from './dom';

/** The picture, and what lies over it: captions, a failure, and the first invitation to play. */
export class Stage {
  readonly canvas = make('canvas', { role: 'img', ariaLabel: 'Film', width: 1, height: 1 });
  readonly element: HTMLElement;
  readonly #captions = make('div', { className: 'captions', ariaLive: 'polite' });
  readonly #failure = make('pre', { className: 'failure', role: 'alert', hidden: true });
  readonly #invitation: HTMLButtonElement;
  #captionsShown = '';
  #hasMoved = false;

  constructor(play: () => void) {
    this.#invitation = iconButton('Play the film', icon(playIcon, true), play);
    this.#invitation.className = 'invitation';
    this.#invitation.hidden = true;
    // Neither is a click on the film.
    for (const element of [this.#invitation, this.#failure]) {
      for (const kind of ['click', 'pointerdown'])
        element.addEventListener(kind, (event) => event.stopPropagation());
    }
    this.element = make(
      'div',
      { className: 'stage', tabIndex: 0 },
      this.canvas,
      this.#captions,
      this.#invitation,
      this.#failure,
    );
  }

  paint({ width, height, bytes }: Pixels): void {
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height });
    const image = new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
    this.canvas.getContext('2d')?.putImageData(image, 0, 0);
  }

  show(state: State, hasCaptions: boolean): void {
    this.element.style.aspectRatio = `${state.width} / ${state.height}`;
    this.element.classList.toggle('listening', state.usesInput || state.awaitsInput);
    this.#hasMoved ||= state.playing || state.position > state.first;
    this.#invitation.hidden =
      this.#hasMoved ||
      (state.last <= state.first && !state.growing) ||
      state.slideEnds.includes(state.frame);
    this.showFailure(state.failure);
    const captions = hasCaptions ? state.captions : [];
    if (captions.join('\n') === this.#captionsShown) return;
    this.#captionsShown = captions.join('\n');
    this.#captions.replaceChildren(...captions.map((caption) => make('p', {}, caption)));
  }

  showFailure(message: string): void {
    this.#failure.hidden = message === '';
    if (this.#failure.textContent !== message) this.#failure.textContent = message;
  }
}
