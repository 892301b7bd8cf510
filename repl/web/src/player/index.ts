// The package `appl-player`. Importing it defines the element.
import { equipment } from './equipment';
import { definePlayer } from './player';

export type { Value } from '../engine/requests';
export type { PlayerEvents } from './events';
export { ApplPlayer, type LoadOptions } from './player';
export type { Film, ScriptFilm } from './projector';

definePlayer(equipment);
