import type { Bytes } from '../engine/requests';

/** In the viewer's own font of emoji: a square of blue, green, red and alpha, 1.25 font sizes high. */
export function drawEmoji(emoji: string): Bytes {
  const side = 160;
  const pen = new OffscreenCanvas(side, side).getContext('2d');
  if (!pen) throw new Error('this browser cannot draw an emoji');
  pen.font = `${side / 1.25}px sans-serif`;
  pen.textAlign = 'center';
  pen.fillStyle = 'white';
  pen.fillText(emoji, side / 2, (side * 0.98) / 1.25, side);
  const pixels = new Uint8Array(pen.getImageData(0, 0, side, side).data.buffer);
  for (let at = 0; at < pixels.length; at += 4) pixels.subarray(at, at + 3).reverse();
  return pixels;
}
