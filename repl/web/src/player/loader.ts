import type { Film, Projector } from './projector';
import { Stopped } from './remote';

/** In milliseconds. */
export const busyAfter = 700;

/** `checkTurn` throws if a later film has been asked for. */
type Opener = (film: Film, keepPlace: boolean, checkTurn: () => void) => Promise<void>;

/** Opens films in turn, so that the last one asked for is the one in view. */
export class Loader {
  /** Settles when that one is in view, or has failed. */
  ready: Promise<void> = Promise.resolve();
  readonly #projector: Projector;
  readonly #open: Opener;
  readonly #report: (error: unknown) => void;
  #turns = 0;
  #reopening?: Promise<void>;

  constructor(projector: Projector, open: Opener, report: (error: unknown) => void) {
    this.#projector = projector;
    this.#open = open;
    this.#report = report;
  }

  load(film: Film | Promise<Film>, keepPlace: boolean): Promise<void> {
    const turn = ++this.#turns;
    const checkTurn = (): void => {
      if (turn !== this.#turns) throw new Stopped('another film has been loaded');
    };
    this.ready = Promise.resolve(film)
      .then((own) => {
        checkTurn();
        return this.#open(own, keepPlace, checkTurn);
      })
      .catch((error) => {
        if (turn !== this.#turns) return this.ready;
        if (!(error instanceof Stopped)) this.#report(error);
        throw error;
      });
    this.ready.catch(() => {});
    return this.ready;
  }

  /** An engine that has been stopped is started again. */
  async whenLoaded(): Promise<void> {
    await this.ready.catch(() => {});
    const { film, isRunning } = this.#projector;
    if (film && !isRunning) await this.load(film, true);
  }

  /** While a slider is dragged, each setting is shown before the next is tried. */
  setParameter(name: string, text: string): Promise<void> {
    this.#projector.parameters = { ...this.#projector.parameters, [name]: text };
    const shown = this.ready.catch(() => {});
    const late = new Promise((resolve) => setTimeout(resolve, busyAfter));
    this.#reopening ??= Promise.race([shown, late]).then(() => {
      this.#reopening = undefined;
      const film = this.#projector.film;
      return film && this.load(film, true);
    });
    return this.#reopening;
  }
}
