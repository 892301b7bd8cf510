import type { State } from '../engine/requests';

/** Each is a CustomEvent, with this as its `detail`. */
export interface PlayerEvents {
  /** A film's first frame is in view. */
  ready: null;
  play: null;
  pause: null;
  ended: null;
  /** The number of the frame that has come into view. */
  frame: number;
  /** The name of the SCENE that has. */
  scene: string;
  /** The number of the slide that has, from 1. */
  slide: number;
  /** A line from PRINT. */
  print: string;
  warning: string;
  /** The message of a film that has failed, or cannot be loaded. */
  failure: string;
  /** Whether it has been working for a while with no new frame to show. */
  busy: boolean;
}

export type Announcement = {
  [Name in keyof PlayerEvents]: [Name, PlayerEvents[Name]];
}[keyof PlayerEvents];

export const slideOf = (state: State): number =>
  state.slideEnds.filter((end) => end < state.frame).length + 1;

export const hasEnded = (state: State): boolean =>
  !state.growing && !state.playing && state.frame >= state.made;

export function changesBetween(before: State | undefined, now: State): Announcement[] {
  const all: Announcement[] = [];
  if (!before && now.compiled) all.push(['ready', null]);
  if (now.playing !== (before?.playing ?? false)) all.push([now.playing ? 'play' : 'pause', null]);
  if (now.frame !== before?.frame) all.push(['frame', now.frame]);
  if (now.scene !== (before?.scene ?? '')) all.push(['scene', now.scene]);
  if (now.slideEnds.length > 0 && (!before?.slideEnds.length || slideOf(now) !== slideOf(before)))
    all.push(['slide', slideOf(now)]);
  if (now.failure && now.failure !== before?.failure) all.push(['failure', now.failure]);
  if (hasEnded(now) && !now.failure && !(before && hasEnded(before))) all.push(['ended', null]);
  return all;
}
