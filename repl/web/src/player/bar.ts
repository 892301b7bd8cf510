import type { Action, State } from '../engine/requests';
import { icon, iconButton, make } from './dom';

export const playIcon = 'M8 5.5v13l10.5-6.5z';
const pauseIcon = 'M7.5 6h2v12h-2zM14.5 6h2v12h-2z';
const speakerIcon = 'M4 9.5v5h3.5l4.5 4v-13l-4.5 4z';

export type Switch = 'muted' | 'captions' | 'fullScreen' | 'keyboard';

export interface BarOwner {
  operate(action: Action): void;
  scrubTo(frame: number): void;
  flip(what: Switch): void;
}

function timeOf(seconds: number): string {
  const tenths = Math.round(10 * seconds);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** The buttons and the scrubber, below the picture, where they hide none of it. */
export class Bar {
  readonly element: HTMLElement;
  readonly #buttons;
  readonly #scrubber = make('input', {
    type: 'range',
    ariaLabel: 'Frame',
    className: 'scrubber',
    value: '0',
  });
  readonly #ticks = make('div', { className: 'ticks' });
  readonly #time = make('span', { className: 'time' });
  #state?: State;
  #ticksShown = '';
  #isHeld = false;

  constructor(owner: BarOwner) {
    const acting = (label: string, path: string, action: Action) =>
      iconButton(label, icon(path), () => owner.operate(action));
    const flipping = (label: string, path: string, what: Switch) =>
      iconButton(label, icon(path), () => owner.flip(what));
    this.#buttons = {
      play: iconButton('Play', icon(playIcon, true), () => owner.operate('toggle')),
      earlier: acting('Previous slide', 'M14.5 6l-6 6 6 6', 'earlier'),
      later: acting('Next slide', 'M9.5 6l6 6-6 6', 'later'),
      keyboard: flipping(
        'Keyboard',
        'M3 7h18v11H3zM7 11h.01M12 11h.01M17 11h.01M8 14.5h8',
        'keyboard',
      ),
      captions: flipping('Captions', 'M3 6h18v13H3zM7 12h3M13 12h4M7 15.5h6M16 15.5h1', 'captions'),
      muted: flipping('Mute', speakerIcon, 'muted'),
      loop: iconButton(
        'Loop',
        icon('M4 12v-1a4 4 0 0 1 4-4h11M16 4l3 3-3 3M20 12v1a4 4 0 0 1-4 4H5M8 20l-3-3 3-3'),
        () => owner.operate(this.#state?.loop ? 'once' : 'loop'),
      ),
      fullScreen: flipping('Full screen', 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5', 'fullScreen'),
    };
    const { play, earlier, later, ...rest } = this.#buttons;
    for (const button of [earlier, later, rest.keyboard, rest.captions, rest.muted])
      button.hidden = true;
    rest.fullScreen.hidden = !document.fullscreenEnabled;
    const track = make('div', { className: 'track' }, this.#ticks, this.#scrubber);
    this.element = make(
      'div',
      { className: 'bar' },
      play,
      earlier,
      later,
      track,
      this.#time,
      ...Object.values(rest),
    );
    this.#listenToScrubber(owner);
  }

  show(state: State, isOn: Record<'muted' | 'captions', boolean>): void {
    const buttons = this.#buttons;
    if (state.playing !== this.#state?.playing) {
      buttons.play.replaceChildren(icon(state.playing ? pauseIcon : playIcon, true));
      buttons.play.title = buttons.play.ariaLabel = state.playing ? 'Pause' : 'Play';
    }
    if (buttons.muted.ariaPressed !== String(isOn.muted))
      buttons.muted.replaceChildren(
        icon(
          speakerIcon +
            (isOn.muted ? 'M16 9.5l5 5M21 9.5l-5 5' : 'M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12'),
        ),
      );
    this.#state = state;
    buttons.earlier.hidden = buttons.later.hidden =
      state.slideEnds.length === 0 && !state.keys.includes('nextslide');
    buttons.keyboard.hidden =
      !state.keys.includes('any text') || !matchMedia('(pointer: coarse)').matches;
    buttons.captions.hidden &&= state.captions.length === 0;
    buttons.muted.hidden &&= !state.hasSound;
    buttons.loop.ariaPressed = String(state.loop);
    buttons.muted.ariaPressed = String(isOn.muted);
    buttons.captions.ariaPressed = String(isOn.captions);
    this.#showPlace(state);
  }

  #showPlace({ frame, position, first, last, isLengthKnown, rate, slideEnds }: State): void {
    const shareOf = (at: number) => (last > first ? (at - first) / (last - first) : 0);
    const slide = Math.min(slideEnds.filter((end) => end < frame).length + 1, slideEnds.length + 1);
    const slides = slideEnds.length + (slideEnds.at(-1) === last ? 0 : 1);
    const now = timeOf(Math.max(frame - first + 1, 0) / rate);
    const length = isLengthKnown ? ` / ${timeOf(Math.max(last - first + 1, 0) / rate)}` : '';
    const count = isLengthKnown ? ` / ${slides}` : '';
    this.#time.textContent = slideEnds.length > 0 ? slide + count : now + length;
    this.#scrubber.ariaValueText = now;
    this.#scrubber.min = String(first);
    this.#scrubber.max = String(Math.max(last, first));
    if (!this.#isHeld) this.#scrubber.valueAsNumber = position;
    this.#scrubber.style.setProperty('--share', String(shareOf(this.#scrubber.valueAsNumber)));
    const shares = slideEnds.map(shareOf).filter((share) => share > 0 && share < 1);
    if (shares.join() === this.#ticksShown) return;
    this.#ticksShown = shares.join();
    this.#ticks.replaceChildren();
    for (const share of shares) this.#ticks.appendChild(make('i')).style.left = `${100 * share}%`;
  }

  #listenToScrubber(owner: BarOwner): void {
    let wasPlaying = false;
    this.#scrubber.oninput = () => owner.scrubTo(this.#scrubber.valueAsNumber);
    this.#scrubber.onpointerdown = () => {
      this.#isHeld = true;
      wasPlaying = this.#state?.playing ?? false;
    };
    this.#scrubber.onpointerup = this.#scrubber.onpointercancel = () => {
      this.#isHeld = false;
      if (wasPlaying && this.#scrubber.value !== this.#scrubber.max) owner.operate('play');
    };
  }
}
