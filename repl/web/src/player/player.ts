import type { Action, Deeds, State, Value } from '../engine/requests';
import { messageOf } from '../engine/supplies';
import type { News } from '../worker/messages';
import { type Announcement, changesBetween, hasEnded, type PlayerEvents, slideOf } from './events';
import { Face } from './face';
import { fetchFilm } from './films';
import { busyAfter, Loader } from './loader';
import { type Equipment, type Film, Projector } from './projector';

export interface LoadOptions {
  /** Stays at the frame in view, as after an edit. */
  keepPlace?: boolean;
}

function settingOf(value: Value): string {
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return Array.isArray(value) ? value.map(settingOf).join(',') : String(value);
}

/** `<appl-player>`. docs/web.md is the guide. */
export class ApplPlayer extends HTMLElement {
  static readonly observedAttributes = ['src', 'loop', 'muted'];
  /** @internal */
  static equipment: Equipment;

  readonly #projector = new Projector(
    ApplPlayer.equipment,
    (news) => this.#hear(news),
    (cause) => this.#fail(`the engine has stopped: ${cause}`),
  );
  readonly #loader = new Loader(
    this.#projector,
    (film, keepPlace, checkTurn) => this.#open(film, keepPlace, checkTurn),
    (error) => this.#state?.failure || this.#fail(messageOf(error)),
  );
  readonly #face = new Face(this, {
    operate: (action) => this.#quietly(this.#operate(action)),
    scrubTo: (frame) => this.#quietly(this.seekFrame(frame)),
    send: (event) => this.#quietly(this.#projector.request('device', event)),
    setParameter: (name, text) => this.#quietly(this.#loader.setParameter(name, text)),
    setView: (view) => this.#projector.setView(view),
  });
  #state?: State;
  #hasOldDials = false;
  #busyTimer?: number;
  #isBusy = false;

  get src(): string {
    return this.getAttribute('src') ?? '';
  }
  set src(address: string) {
    this.setAttribute('src', address);
  }
  get loop(): boolean {
    return this.hasAttribute('loop');
  }
  set loop(on: boolean) {
    this.toggleAttribute('loop', on);
  }
  get muted(): boolean {
    return this.hasAttribute('muted');
  }
  set muted(on: boolean) {
    this.toggleAttribute('muted', on);
  }

  /** Settles when the film that was last asked for is in view, or has failed. */
  get ready(): Promise<void> {
    return this.#loader.ready;
  }
  /** The one in view, from 1. */
  get frame(): number {
    return this.#state?.frame ?? 0;
  }
  get frameRate(): number {
    return this.#state?.rate ?? Number.NaN;
  }
  /** In seconds. */
  get currentTime(): number {
    return this.frame > 0 ? (this.frame - 1) / this.frameRate : 0;
  }
  set currentTime(seconds: number) {
    this.#quietly(this.seek(seconds));
  }
  /** In seconds. It is Infinity until an end has been found. */
  get duration(): number {
    const state = this.#state;
    if (!state) return Number.NaN;
    return state.isLengthKnown ? state.last / state.rate : Number.POSITIVE_INFINITY;
  }
  get paused(): boolean {
    return !this.#state?.playing;
  }
  get ended(): boolean {
    return this.#state !== undefined && hasEnded(this.#state);
  }
  /** From 1. */
  get slide(): number {
    return this.#state ? slideOf(this.#state) : 1;
  }
  /** The script's CANVAS, in pixels. */
  get filmSize(): { width: number; height: number } {
    return { width: this.#state?.width ?? 0, height: this.#state?.height ?? 0 };
  }

  /** In place of `src`. It rejects if the film cannot be started. */
  load(film: Film | string, options: LoadOptions = {}): Promise<void> {
    const own = typeof film === 'string' ? { source: film } : film;
    return this.#loader.load(own, options.keepPlace ?? false);
  }

  play(): Promise<void> {
    return this.#operate('play');
  }
  pause(): Promise<void> {
    return this.#operate('pause');
  }
  nextSlide(): Promise<void> {
    return this.#operate('later');
  }
  previousSlide(): Promise<void> {
    return this.#operate('earlier');
  }
  /** Goes to so many seconds, and plays on if it was playing. */
  async seek(seconds: number): Promise<void> {
    await this.#loader.whenLoaded();
    await this.#seek(Math.floor(seconds * this.frameRate + 1e-6) + 1, !this.paused);
  }
  /** Goes to a frame, and pauses. */
  async seekFrame(frame: number): Promise<void> {
    await this.#loader.whenLoaded();
    await this.#seek(Math.round(frame), false);
  }
  /** Ends the engine at once, even in an endless loop. Playing starts it again. */
  stop(): void {
    this.#projector.stop();
    this.#setBusy(false);
    if (this.#state)
      this.#hear({
        state: { ...this.#state, playing: false },
        busy: false,
        printed: [],
        warnings: '',
      });
  }

  /** A name or any expression, in which $1, $2 and so on are the values. */
  get(expression: string, ...values: Value[]): Promise<Value> {
    return this.#carryOut('evaluate', expression, values);
  }
  /** A PARAMETER makes the film again, up to the same frame, or is put back if that fails. Any other name changes from now on. */
  async set(name: string, value: Value): Promise<void> {
    await this.#loader.whenLoaded();
    const parameter = this.#face.dials.find(name);
    if (!parameter) return void (await this.#carryOut('set', name, [value]));
    const unit = typeof value === 'number' ? parameter.unit : '';
    await this.#loader.setParameter(name, settingOf(value) + unit);
    const state = this.#state;
    if (!state?.failure || state.frame < state.made) return;
    await this.#loader.setParameter(name, parameter.value + parameter.unit);
    throw new Error(state.failure);
  }
  /** Gives a function's value, or starts a command. The values are in the order of its header. */
  call(word: string, ...values: Value[]): Promise<Value> {
    return this.#carryOut('call', word, values);
  }
  /** Starts statements as a new strand. In them, $1, $2 and so on are the values. */
  async run(statements: string, ...values: Value[]): Promise<void> {
    await this.#carryOut('run', statements, values);
  }

  /** The frame in view, at the film's own size or at this height. */
  async snapshot(height?: number): Promise<ImageData> {
    await this.#loader.whenLoaded();
    const film = this.filmSize;
    const size = {
      height: height ?? film.height,
      width: Math.round(((height ?? film.height) * film.width) / film.height),
    };
    const { bytes } = await this.#projector.request('draw', size);
    return new ImageData(new Uint8ClampedArray(bytes.buffer), size.width, size.height);
  }

  /** Gives a function that stops the listening. */
  on<Name extends keyof PlayerEvents>(
    name: Name,
    listener: (detail: PlayerEvents[Name]) => void,
  ): () => void {
    const hear = (event: Event) => listener((event as CustomEvent).detail);
    this.addEventListener(name, hear);
    return () => this.removeEventListener(name, hear);
  }

  /** @internal For the playground's prompt and downloads. */
  get projector(): Projector {
    return this.#projector;
  }
  /** @internal */
  converse(name: 'type' | 'undo' | 'agenda', text: string): Promise<Value> {
    return this.#carryOut(name, text, []);
  }

  /** @internal */
  connectedCallback(): void {
    this.#face.connect();
    if (this.#projector.film && !this.#projector.isRunning)
      this.#quietly(this.#loader.whenLoaded());
  }
  /** @internal */
  disconnectedCallback(): void {
    this.#face.disconnect();
    // It may only be being moved.
    queueMicrotask(() => this.isConnected || this.#projector.stop());
  }
  /** @internal */
  attributeChangedCallback(name: string, _before: string | null, value: string | null): void {
    if (name === 'src' && value) this.#loader.load(fetchFilm(value), false);
    if (name === 'muted') this.#face.tellView();
    if (name === 'loop' && this.#state)
      this.#quietly(this.#projector.request('operate', { action: this.loop ? 'loop' : 'once' }));
  }

  async #open(film: Film, keepPlace: boolean, checkTurn: () => void): Promise<void> {
    const projector = this.#projector;
    const before = keepPlace ? this.#state : undefined;
    if (!keepPlace) {
      projector.parameters = {};
      this.#state = undefined;
    }
    this.#hasOldDials ||= film !== projector.film;
    this.#expectFrame();
    const hasKeptPlace = (await projector.open(film, keepPlace)) && before;
    checkTurn();
    if (!hasKeptPlace) {
      const isAllowed =
        this.muted || !projector.hasSound || navigator.userActivation?.hasBeenActive;
      const playing = before ? before.playing : this.hasAttribute('autoplay') && isAllowed;
      await Promise.all([
        projector.request('seek', { frame: before?.position ?? 1, playing }),
        projector.request('operate', { action: this.loop ? 'loop' : 'once' }),
      ]);
    }
    await this.#arrive();
    if (this.#state?.compiled === false) throw new Error(this.#state.failure);
  }

  async #arrive(): Promise<void> {
    await this.#projector.request('work', { seconds: 0 });
  }

  async #operate(action: Action): Promise<void> {
    if (action === 'loop' || action === 'once')
      return void this.toggleAttribute('loop', action === 'loop');
    if (!this.#state || !this.#projector.isRunning) await this.#loader.whenLoaded();
    await this.#projector.request('operate', { action });
    await this.#arrive();
  }

  async #seek(frame: number, playing: boolean): Promise<void> {
    if (Number.isNaN(frame)) throw new TypeError('the place to seek is not a number');
    await this.#projector.request('seek', {
      frame: Math.max(Math.min(frame, 2 ** 40), 1),
      playing,
    });
    await this.#arrive();
  }

  async #carryOut(name: keyof Deeds, text: string, values: Value[]): Promise<Value> {
    await this.#loader.whenLoaded();
    const { said } = await this.#projector.request(name, { text, arguments: values });
    await this.#arrive();
    return said.value;
  }

  #hear(news: News): void {
    const { state, busy } = news;
    if (state && !busy && this.#hasOldDials) {
      this.#hasOldDials = false;
      this.#face.dials.clear();
    }
    this.#face.show(news);
    if (busy) this.#expectFrame();
    else this.#setBusy(false);
    for (const line of news.printed) this.#announce(['print', line]);
    if (news.warnings) this.#announce(['warning', news.warnings]);
    if (!state || busy) return;
    const changes = changesBetween(this.#state, state);
    this.#state = state;
    for (const change of changes) this.#announce(change);
  }

  #expectFrame(): void {
    this.#busyTimer ??= window.setTimeout(() => this.#setBusy(true), busyAfter);
  }

  #setBusy(isBusy: boolean): void {
    if (!isBusy) {
      clearTimeout(this.#busyTimer);
      this.#busyTimer = undefined;
    }
    if (isBusy === this.#isBusy) return;
    this.#isBusy = isBusy;
    this.#face.stage.element.classList.toggle('busy', isBusy);
    this.#announce(['busy', isBusy]);
  }

  #fail(message: string): void {
    this.#setBusy(false);
    this.#face.stage.showFailure(message);
    this.#announce(['failure', message]);
  }

  /** For what the viewer asks, since a failure has been shown already. */
  #quietly(work: Promise<unknown>): void {
    work.catch(() => {});
  }

  #announce([name, detail]: Announcement): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** @internal */
export function definePlayer(equipment: Equipment): void {
  ApplPlayer.equipment = equipment;
  if (!customElements.get('appl-player')) customElements.define('appl-player', ApplPlayer);
}

declare global {
  interface HTMLElementTagNameMap {
    'appl-player': ApplPlayer;
  }
}
