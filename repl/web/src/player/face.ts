import type { Action, DeviceEvent, State } from '../engine/requests';
import type { News, View } from '../worker/messages';
import { Bar, type Switch } from './bar';
import { Devices } from './devices';
import { Dials } from './dials';
import { make } from './dom';
import styles from './player.css';
import { Speaker } from './sound';
import { Stage } from './stage';

export interface FaceOwner {
  operate(action: Action): void;
  scrubTo(frame: number): void;
  send(event: DeviceEvent): void;
  setParameter(name: string, text: string): void;
  setView(view: View): void;
}

/** All of a player that is seen, heard or touched. */
export class Face {
  readonly stage: Stage;
  readonly dials: Dials;
  readonly #host: HTMLElement;
  readonly #owner: FaceOwner;
  readonly #bar: Bar;
  readonly #devices: Devices;
  readonly #speaker = new Speaker();
  readonly #sizing = new ResizeObserver(() => this.tellView());
  readonly #sighting = new IntersectionObserver((entries) => {
    this.#isOnScreen = entries.at(-1)?.isIntersecting ?? true;
    this.tellView();
  });
  #state?: State;
  #isOnScreen = true;
  #hasCaptions = true;

  constructor(host: HTMLElement, owner: FaceOwner) {
    this.#host = host;
    this.#owner = owner;
    const controls = { ...owner, flip: this.#flip.bind(this), state: () => this.#state };
    this.stage = new Stage(() => owner.operate('play'));
    this.dials = new Dials(owner.setParameter);
    this.#bar = new Bar(controls);
    this.#devices = new Devices(controls, this.stage.element, this.stage.canvas);
    this.stage.element.append(this.#devices.field);
    this.#bar.element.part.add('bar');
    this.dials.element.part.add('dials');
    const whole = make(
      'div',
      { className: 'player' },
      this.stage.element,
      this.#bar.element,
      this.dials.element,
    );
    const root = host.attachShadow({ mode: 'open', delegatesFocus: true });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    root.append(whole);
    this.#listen(whole);
  }

  connect(): void {
    this.#sizing.observe(this.stage.element);
    this.#sighting.observe(this.#host);
    document.addEventListener('visibilitychange', this.tellView);
  }

  disconnect(): void {
    this.#sizing.disconnect();
    this.#sighting.disconnect();
    document.removeEventListener('visibilitychange', this.tellView);
    this.#speaker.close();
  }

  show({ state, pixels, samples, busy }: News): void {
    if (pixels) this.stage.paint(pixels);
    if (!state) return;
    if (samples) this.#speaker.play(state.frame, samples);
    if (!state.playing && state.frame < state.last && !state.slideEnds.includes(state.frame))
      this.#speaker.hush();
    // On the way to a frame, the film's size and controls may not be known yet.
    if (busy) return;
    this.#state = state;
    this.#showState();
    this.dials.show(state.parameters);
  }

  readonly tellView = (): void => {
    const { clientWidth, clientHeight } = this.stage.element;
    this.#owner.setView({
      width: clientWidth * devicePixelRatio,
      height: clientHeight * devicePixelRatio,
      visible: this.#isOnScreen && !document.hidden,
      audible: !this.#host.hasAttribute('muted'),
    });
    this.#showState();
  };

  #showState(): void {
    if (!this.#state) return;
    this.stage.show(this.#state, this.#hasCaptions);
    this.#bar.show(this.#state, {
      muted: this.#host.hasAttribute('muted'),
      captions: this.#hasCaptions,
    });
  }

  #flip(what: Switch): void {
    if (what === 'muted' && this.#host.toggleAttribute('muted')) this.#speaker.hush();
    if (what === 'captions') this.#hasCaptions = !this.#hasCaptions;
    if (what === 'keyboard') this.#devices.field.focus();
    if (what === 'fullScreen') {
      if (document.fullscreenElement) document.exitFullscreen();
      else this.#host.requestFullscreen?.();
    }
    this.#showState();
  }

  #listen(whole: HTMLElement): void {
    const wakeSpeaker = () => this.#state?.hasSound && this.#speaker.wake();
    whole.addEventListener('pointerup', wakeSpeaker, true);
    // A button that was clicked must not keep Space and Enter from the film.
    this.#bar.element.addEventListener('click', (event) => {
      if (event.detail > 0 && !this.#devices.field.matches(':focus')) this.stage.element.focus();
    });
    this.dials.element.addEventListener('pointerup', ({ target }) => {
      if ((target as Element).matches('[type=range]')) this.stage.element.focus();
    });
    whole.onkeydown = (event) => {
      wakeSpeaker();
      const target = event.target as HTMLElement;
      const pressesButton =
        target.matches('button') && (event.key === ' ' || event.key === 'Enter');
      // A presenter's clicker sends Page Up and Page Down, wherever the focus is.
      const isForDial = this.dials.element.contains(target) && !event.key.startsWith('Page');
      if (!pressesButton && !isForDial) this.#devices.pressKey(event);
    };
    whole.onkeyup = (event) => this.#devices.releaseKey(event);
    whole.addEventListener('focusout', () => this.#devices.releaseKeys());
    let timer = 0;
    whole.addEventListener('pointermove', () => {
      whole.classList.remove('idle');
      clearTimeout(timer);
      timer = window.setTimeout(() => whole.classList.add('idle'), 2000);
    });
  }
}
