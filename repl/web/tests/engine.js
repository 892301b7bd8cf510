// The WebAssembly engine under Node, with files from the disk.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Engine } from '../src/engine/engine.ts';
import { bytesOf, textOf } from '../src/engine/supplies.ts';
import { typeset } from '../src/maths/main.ts';
import { equipment } from '../src/player/equipment.ts';
import { built, root } from '../tools/places.ts';

const module = new WebAssembly.Module(readFileSync(`${built}/engine/studio.wasm`));

function namesIn(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : '')).sort();
}

function supply(what, key) {
  if (what === 'formula') return bytesOf(typeset(textOf(key)));
  if (what === 'part')
    return readFileSync(`${built}/package/fonts/${textOf(key).split('/').pop()}`);
  if (what === 'folder') return bytesOf(JSON.stringify(namesIn(`${root}/${textOf(key)}`)));
  if (what === 'emoji') return new Uint8Array(4 * 16).fill(255);
  if (what === 'sound')
    return execFileSync('ffmpeg', '-v quiet -i - -ac 2 -ar 48000 -f s16le -'.split(' '), {
      input: key,
    });
  try {
    return readFileSync(new URL(textOf(key), `file://${root}/`));
  } catch {
    throw new Error(`cannot read ${textOf(key)}: No such file or directory`);
  }
}

export async function startEngine() {
  const engine = await Engine.start(module, supply);
  for (const listing of equipment.fonts.toReversed()) engine.now('addFont', listing);
  return engine;
}

/** Runs the film up to a frame, or to its end. */
export function perform(engine, frame = 2 ** 40) {
  const outcome = { printed: [], warnings: '' };
  engine.now('seek', { frame });
  for (;;) {
    const { progress, printed, warnings, state } = engine.now('work', { seconds: 1 }).said;
    outcome.printed.push(...printed);
    outcome.warnings += warnings;
    if (progress === 'arrived') return { ...outcome, state };
  }
}
