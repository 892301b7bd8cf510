import { type Engine, Refusal } from '../engine/engine';
import type { Deeds, Reply, Report, Requests, State } from '../engine/requests';
import { Easel } from './easel';
import type { News, Order, View } from './messages';

/** In seconds. After a slice of work, messages are heard. */
const slice = 0.02;
/** In milliseconds. A film that falls further behind slows down, and does not race after. */
const greatestLag = 250;

const deeds: (keyof Deeds)[] = ['evaluate', 'run', 'call', 'set', 'type', 'undo', 'agenda'];
const isDeed = (order: Order): boolean => deeds.some((name) => name === order.name);

interface Waiting {
  order: Order;
  resolve(reply: Reply<keyof Requests>): void;
  reject(error: unknown): void;
}

/** Keeps a film's time: has each frame made, drawn and heard when it is due. */
export class Clock {
  readonly engine: Engine;
  readonly #easel: Easel;
  readonly #tell: (news: News) => Promise<void>;
  #view: View = { width: 0, height: 0, visible: true, audible: false };
  #isOpen = false;
  /** Orders that are for the frame that is wanted, once it has been made. */
  #waiting: Waiting[] = [];
  #due = 0;
  #drawnAt = 0;
  #heardFrame = 0;
  #wake = (): void => {};
  #isStale = false;

  constructor(engine: Engine, tell: (news: News) => Promise<void>) {
    this.engine = engine;
    this.#easel = new Easel(engine);
    this.#tell = tell;
  }

  setView(view: View): void {
    this.#view = view;
    this.#stir();
  }

  /** A `work` does nothing but wait until the film has arrived where it was sent. */
  async obey(order: Order): Promise<Reply<keyof Requests>> {
    const { name, asked, bytes } = order;
    if (isDeed(order) || name === 'draw' || name === 'mix' || name === 'work') {
      if (!this.#isOpen) throw new Refusal('no film is open');
      this.#stir();
      return new Promise((resolve, reject) => this.#waiting.push({ order, resolve, reject }));
    }
    const reply = this.engine.attempt(name, asked, bytes);
    if (name === 'open' || name === 'load') this.#isOpen = name === 'open';
    this.#stir();
    return reply ?? this.engine.request(name, asked, bytes);
  }

  async run(): Promise<never> {
    for (;;) {
      this.#isStale = false;
      const here = this.#waiting[0] && isDeed(this.#waiting[0].order);
      const report = this.#isOpen && this.engine.now('work', { seconds: slice, here }).said;
      if (!report) {
        await this.#rest();
      } else if (report.progress === 'arrived' && report.state) {
        await this.#arrive(report, report.state);
      } else {
        await this.#tell({ ...report, busy: true });
        await Promise.all([this.engine.pantry.settled(), hearMessages()]);
      }
    }
  }

  async #arrive(report: Report, state: State): Promise<void> {
    const isRunning = state.playing && !state.awaitsInput && this.#isWatched(state);
    await this.#tell(this.#newsOf(report, state, isRunning));
    // While that was told, the film may have been sent elsewhere.
    if (this.#isStale) return;
    const next = this.#waiting.shift();
    if (next) return this.#serve(next);
    if (isRunning) return this.#tickWhenDue(state);
    this.#due = 0;
    // One who is scrubbing will want another frame at once.
    await this.#rest(60);
    const pixels =
      this.#isStale || !this.#canDraw() ? undefined : this.#easel.sharpen(state, this.#view);
    if (pixels) this.#tell({ printed: [], warnings: '', state, busy: false, pixels });
    if (!(await this.#scout(Number.POSITIVE_INFINITY))) await this.#rest();
  }

  #newsOf(report: Report, state: State, isRunning: boolean): News {
    const now = performance.now();
    const period = 1000 * state.period;
    const news: News = { ...report, busy: false };
    const isLate = isRunning && now > this.#due + period && now < this.#drawnAt + 100;
    if (this.#canDraw() && !isLate) {
      news.pixels = this.#easel.draw(state, this.#view, Math.min(Math.max(0.7 * period, 20), 60));
      this.#drawnAt = performance.now();
    }
    if (isRunning && state.hasSound && this.#view.audible && state.frame !== this.#heardFrame)
      news.samples = this.engine.now('mix', {}).bytes;
    this.#heardFrame = isRunning ? state.frame : 0;
    return news;
  }

  async #serve(waiting: Waiting): Promise<void> {
    const { name, asked } = waiting.order;
    try {
      const reply = this.engine.attempt(name, asked);
      if (reply) return waiting.resolve(reply);
      this.#waiting.unshift(waiting);
      await this.engine.pantry.settled();
    } catch (error) {
      waiting.reject(error);
    }
  }

  async #tickWhenDue(state: State): Promise<void> {
    const period = 1000 * state.period;
    if (this.#due === 0) this.#due = performance.now();
    await this.#scout(this.#due + period);
    await this.#rest(this.#due + period - performance.now());
    // The pen may stir the clock at any rate, and must neither hurry the film nor hold it up.
    const now = performance.now();
    if (this.#isStale && now < this.#due + period) return;
    this.#due = Math.max(this.#due + period, now - greatestLag);
    this.engine.now('operate', { action: 'tick' });
  }

  /** Runs ahead until then, or until stirred. Whether that has found the film's length. */
  async #scout(until: number): Promise<boolean> {
    const seconds = 0.004;
    let hasWorked = false;
    while (!this.#isStale && performance.now() + 2000 * seconds < until) {
      if (!this.engine.now('scout', { seconds }).said) return hasWorked;
      hasWorked = true;
      await Promise.all([this.engine.pantry.settled(), hearMessages()]);
    }
    return false;
  }

  /** A film that is out of sight waits, unless it can be heard. */
  #isWatched(state: State): boolean {
    return this.#view.visible || (state.hasSound && this.#view.audible);
  }

  #canDraw(): boolean {
    return this.#view.visible && this.#view.width > 0 && this.#view.height > 0;
  }

  #stir(): void {
    this.#isStale = true;
    this.#wake();
  }

  #rest(milliseconds?: number): Promise<void> {
    if (this.#isStale || (milliseconds !== undefined && milliseconds < 1)) return hearMessages();
    return new Promise((resolve) => {
      const timer = milliseconds === undefined ? undefined : setTimeout(resolve, milliseconds);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

const channel = new MessageChannel();

/** A timer would wait 4 ms at the least. */
function hearMessages(): Promise<void> {
  return new Promise((resolve) => {
    channel.port1.onmessage = () => resolve();
    channel.port2.postMessage(null);
  });
}
