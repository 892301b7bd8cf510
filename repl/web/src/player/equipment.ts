import type { FontListing } from '../engine/requests';
import { fetchBytes } from './films';
import type { Equipment } from './projector';

// Each address is spelled out, since that is how a bundler finds the files that it must copy.
const engine = new URL('./studio.wasm', import.meta.url);
const maths = new URL('./maths.txt', import.meta.url);

function font(families: string[], weight: number, italic: boolean, address: URL): FontListing {
  return { families, weight, italic, file: address.href };
}

const sans = ['dejavu sans', 'sans-serif'];
const serif = ['dejavu serif', 'serif'];
const mono = ['dejavu sans mono', 'monospace'];
const fonts = [
  font(sans, 400, false, new URL('./fonts/DejaVuSans.ttf', import.meta.url)),
  font(sans, 700, false, new URL('./fonts/DejaVuSans-Bold.ttf', import.meta.url)),
  font(serif, 400, false, new URL('./fonts/DejaVuSerif.ttf', import.meta.url)),
  font(serif, 700, false, new URL('./fonts/DejaVuSerif-Bold.ttf', import.meta.url)),
  font(mono, 400, false, new URL('./fonts/DejaVuSansMono.ttf', import.meta.url)),
  font(mono, 700, false, new URL('./fonts/DejaVuSansMono-Bold.ttf', import.meta.url)),
  font(['inter'], 300, false, new URL('./fonts/Inter-Light.otf', import.meta.url)),
  font(['inter'], 400, false, new URL('./fonts/Inter-Regular.otf', import.meta.url)),
  font(['inter'], 400, true, new URL('./fonts/Inter-Italic.otf', import.meta.url)),
  font(['inter'], 600, false, new URL('./fonts/Inter-SemiBold.otf', import.meta.url)),
  font(['inter'], 700, false, new URL('./fonts/Inter-Bold.otf', import.meta.url)),
];

let compiled: Promise<WebAssembly.Module> | undefined;

/** The files beside this one. Each is fetched when it is first needed. */
export const equipment: Equipment = {
  engine() {
    compiled ??= fetchBytes(engine).then((bytes) => WebAssembly.compile(bytes));
    // The network may be back by the next time.
    compiled.catch(() => {
      compiled = undefined;
    });
    return compiled;
  },
  part(name) {
    if (name === 'maths.js') return fetchBytes(maths);
    if (!fonts.some(({ file }) => file === name))
      throw new Error(`${name} is no part of the player`);
    return fetchBytes(name);
  },
  fonts,
};
