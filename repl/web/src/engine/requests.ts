/** What the engine can be asked, and what it says. engine/requests.hpp is the other side. */

/** What passes between a page and a script. A colour is text, and a picture is null. */
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

/** A PARAMETER that the script has come to. */
export interface Parameter {
  name: string;
  kind: 'text' | 'number' | 'truth';
  value: string;
  /** That of its default, such as "s", or "". */
  unit: string;
  range?: [number, number];
  colour?: string;
}

export interface State {
  /** The one in view, from 1. A still has only frame 0. */
  frame: number;
  /** The frame that is wanted, which may not have been made yet. */
  position: number;
  first: number;
  /** The last that is known of. */
  last: number;
  made: number;
  /** More frames may follow those that have been made. */
  growing: boolean;
  /** Whether `last` is the end, as far as can be foreseen. */
  isLengthKnown: boolean;
  playing: boolean;
  loop: boolean;
  slideEnds: number[];
  rate: number;
  /** How many seconds each frame is shown for. */
  period: number;
  width: number;
  height: number;
  awaitsInput: boolean;
  usesInput: boolean;
  /** The keys that the script reads, of those that the player would act on. */
  keys: string[];
  hasSound: boolean;
  compiled: boolean;
  failure: string;
  scene: string;
  captions: string[];
  parameters: Parameter[];
}

export interface Report {
  progress: 'arrived' | 'busy' | 'delayed';
  printed: string[];
  warnings: string;
  state?: State;
}

export type Action =
  | 'play'
  | 'pause'
  | 'toggle'
  | 'halt'
  | 'start'
  | 'end'
  | 'back'
  | 'forward'
  | 'earlier'
  | 'later'
  | 'loop'
  | 'once';

export type DeviceEvent =
  | { device: 'stylus'; x: number; y: number; down: boolean; pressure: number }
  | { device: 'stylusOff' }
  | { device: 'wheel'; notches: number }
  | { device: 'key'; key: string; down: boolean }
  | { device: 'typing'; text: string };

/** Lines and columns count from 1, and columns count characters. */
export interface Finding {
  warning: boolean;
  message: string;
  help: string;
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  report: string;
}

export interface Suggestions {
  /** What one of them would replace, before the cursor. */
  typed: string;
  /** The likeliest have rank 0. A module's word brings its USE, to go before a line. */
  all: { text: string; rank: number; use?: { text: string; line: number } }[];
}

export interface Opening {
  /** The script's name, if its text comes as the bytes. Without one it is the same film again. */
  script?: string;
  parameters: Record<string, string>;
  keepPlace?: boolean;
  /** An input record, in place of the viewer's own devices. */
  input?: string;
}

export interface FontListing {
  families: string[];
  weight: number;
  italic: boolean;
  file: string;
}

type Nothing = Record<never, never>;
type Named = { script: string };
type Deed = [{ text: string; arguments: Value[] }, { value: Value }];

/** Those that need the engine itself to be at the frame in view. */
export interface Deeds {
  evaluate: Deed;
  run: Deed;
  call: Deed;
  set: Deed;
  type: Deed;
  undo: Deed;
  agenda: Deed;
}

/** Each name, with what it takes and what it gives. */
export interface Requests extends Deeds {
  load: [Nothing, { title: string; hasSound: boolean }];
  open: [Opening, null];
  work: [{ seconds: number; here?: boolean }, Report];
  scout: [{ seconds: number }, boolean];
  operate: [{ action: Action | 'tick' }, null];
  seek: [{ frame: number; playing?: boolean }, null];
  device: [DeviceEvent, null];
  draw: [{ width: number; height: number; tools?: boolean; unlessSame?: boolean }, null];
  mix: [Nothing, null];

  addFont: [FontListing | Nothing, string[]];
  check: [Named, Finding[]];
  suggest: [Named & { offset: number }, Suggestions];
  help: [Named & { query: string }, string];
  format: [Named, string];
  decode: [Nothing, string];
  page: [Named & { source: string; title: string; parameters: Record<string, string> }, null];
}

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Reply<Name extends keyof Requests> {
  said: Requests[Name][1];
  bytes: Bytes;
}
