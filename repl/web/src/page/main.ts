// The one-file page, which holds its engine and its film as text.
import { XzReadableStream } from 'xz-decompress';
import type { Bytes } from '../engine/requests';
import { gather, unzip } from '../player/films';
import { definePlayer } from '../player/player';
import { fromBase85 } from './base85';

const textIn = (id: string): string => document.getElementById(id)?.textContent ?? '';

function unpack(id: string): Promise<Bytes> {
  return gather(new XzReadableStream(new Blob([fromBase85(textIn(id))]).stream()));
}

const engine = unpack('engine').then((bytes) => WebAssembly.compile(bytes));

definePlayer({
  engine: () => engine,
  async part() {
    if (!textIn('maths')) throw new Error('this page holds only the formulas that its film showed');
    return unpack('maths');
  },
  fonts: [],
});

const player = document.querySelector('appl-player');
player?.toggleAttribute('autoplay', !matchMedia('(prefers-reduced-motion: reduce)').matches);
player?.on('print', console.log);
player?.on('warning', console.warn);
player?.focus();
unzip(textIn('film'))
  .then((pack) => player?.load({ pack }))
  .catch(console.error);
