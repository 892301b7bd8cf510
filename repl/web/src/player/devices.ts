import type { Action, DeviceEvent, State } from '../engine/requests';
import type { Switch } from './bar';
import { make } from './dom';

export interface DevicesOwner {
  state(): State | undefined;
  send(event: DeviceEvent): void;
  operate(action: Action): void;
  flip(what: Switch): void;
}

const actions: Record<string, Action> = {
  space: 'toggle',
  k: 'toggle',
  left: 'earlier',
  right: 'later',
  pageup: 'earlier',
  pagedown: 'later',
  ',': 'back',
  '.': 'forward',
  home: 'start',
  end: 'end',
};
const switches: Record<string, Switch> = { m: 'muted', c: 'captions', f: 'fullScreen' };

/** As KEY names it, which is as SDL does in the window. */
function nameOf({ key, code }: KeyboardEvent): string {
  const side = /^(Shift|Control|Alt)(Left|Right)$/.exec(code);
  if (side) return `${side[2]}${side[1]}`.toLowerCase().replace('control', 'ctrl');
  if (code.startsWith('Digit')) return code.slice(5);
  if (/^Numpad\d$/.test(code)) return `keypad${code.slice(6)}`;
  return { ' ': 'space', Enter: 'return' }[key] ?? key.toLowerCase().replace('arrow', '');
}

/** The pointer and the keys: the script's if it reads them, and else the player's. */
export class Devices {
  /** Only a field brings up a phone's keyboard. */
  readonly field = make('input', {
    className: 'typing',
    ariaLabel: 'Type to the film',
    tabIndex: -1,
  });
  readonly #owner: DevicesOwner;
  readonly #canvas: HTMLCanvasElement;
  /** By their codes, since Shift may change a key's name while it is down. */
  readonly #keysDown = new Map<string, string>();
  #isDown = false;
  #pressedAt = { x: 0, y: 0 };

  constructor(owner: DevicesOwner, stage: HTMLElement, canvas: HTMLCanvasElement) {
    this.#owner = owner;
    this.#canvas = canvas;
    stage.onpointerdown = (event) => this.#press(event, stage);
    stage.onpointermove = (event) => this.#point(event, this.#isDown);
    stage.onpointerup = stage.onpointercancel = (event) =>
      this.#isDown && this.#point(event, false);
    stage.oncontextmenu = (event) => this.#take(event, { device: 'stylusOff' });
    stage.addEventListener(
      'wheel',
      (event) => {
        // The page must still scroll past a film that has not been clicked.
        if (stage.matches(':focus-within'))
          this.#take(event, { device: 'wheel', notches: -Math.sign(event.deltaY) });
      },
      { passive: false },
    );
    stage.onclick = (event) => this.#click(event);
    this.field.oninput = () => {
      owner.send({ device: 'typing', text: this.field.value });
      this.field.value = '';
    };
  }

  pressKey(event: KeyboardEvent): void {
    const state = this.#owner.state();
    const key = nameOf(event);
    if (!state || event.metaKey || key === 'tab' || event.isComposing) return;
    const isTyping = state.keys.includes('any text');
    if (this.#isListening() && !event.repeat && !(event.ctrlKey && key in actions)) {
      this.#keysDown.set(event.code, key);
      this.#owner.send({ device: 'key', key, down: true });
    }
    const isShortcut = event.ctrlKey && !event.getModifierState('AltGraph');
    if (!isShortcut && (isTyping || state.keys.includes(key))) {
      const text = { Backspace: '\b', Enter: '\n' }[event.key] ?? event.key;
      const isText = [...text].length === 1;
      if (isTyping && isText) this.#owner.send({ device: 'typing', text });
      if (isText || !/^f\d/.test(key)) event.preventDefault();
      if (!state.playing) this.#resume(state);
    } else if (!event.altKey) {
      this.#obeyKey(event, key, state);
    }
  }

  releaseKey({ code }: { code: string }): void {
    const key = this.#keysDown.get(code);
    this.#keysDown.delete(code);
    if (key) this.#owner.send({ device: 'key', key, down: false });
  }

  releaseKeys(): void {
    for (const code of this.#keysDown.keys()) this.releaseKey({ code });
  }

  #obeyKey(event: KeyboardEvent, key: string, state: State): void {
    const action = key === 'l' ? (state.loop ? 'once' : 'loop') : actions[key];
    const flipped = switches[key];
    // With Ctrl, a letter is the browser's.
    if ((!action && !flipped) || (event.ctrlKey && /^[a-z]$/.test(key))) return;
    event.preventDefault();
    const steps = ',.'.includes(key) || (state.slideEnds.length === 0 && /left|right/.test(key));
    if (event.repeat && !steps) return;
    if (action) this.#owner.operate(action);
    if (flipped) this.#owner.flip(flipped);
  }

  #isListening(): boolean {
    const state = this.#owner.state();
    return state !== undefined && (state.usesInput || state.awaitsInput);
  }

  /** A paused film would not answer. At its end, or a slide's, it has stopped on purpose. */
  #resume({ growing, frame, made, slideEnds }: State): void {
    if ((growing || frame < made) && !slideEnds.includes(frame)) this.#owner.operate('play');
  }

  #take(event: Event, sent: DeviceEvent): void {
    if (!this.#isListening()) return;
    event.preventDefault();
    this.#owner.send(sent);
  }

  #press(event: PointerEvent, stage: HTMLElement): void {
    const state = this.#owner.state();
    this.#pressedAt = { x: event.x, y: event.y };
    if (!state || !this.#isListening() || event.button !== 0 || !event.isPrimary) return;
    stage.setPointerCapture(event.pointerId);
    if (!state.playing) this.#resume(state);
    this.#point(event, true);
  }

  #point(event: PointerEvent, down: boolean): void {
    const state = this.#owner.state();
    if (!state || !this.#isListening() || !event.isPrimary) return;
    this.#isDown = down;
    const box = this.#canvas.getBoundingClientRect();
    const unit = Math.min(box.height, (box.width * state.height) / state.width) / 2;
    this.#owner.send({
      device: 'stylus',
      x: (event.clientX - box.left - box.width / 2) / unit,
      y: (box.top + box.height / 2 - event.clientY) / unit,
      down,
      pressure: event.pointerType === 'pen' && event.pressure > 0 ? event.pressure : 1,
    });
  }

  /** On slides, the left third goes back. */
  #click(event: MouseEvent): void {
    const state = this.#owner.state();
    const isDrag = Math.hypot(event.x - this.#pressedAt.x, event.y - this.#pressedAt.y) > 10;
    if (!state || this.#isListening() || isDrag) return;
    const box = this.#canvas.getBoundingClientRect();
    const slideAction = event.clientX < box.left + box.width / 3 ? 'earlier' : 'later';
    this.#owner.operate(state.slideEnds.length > 0 ? slideAction : 'toggle');
  }
}
