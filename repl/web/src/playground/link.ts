// A link holds its script after the #, which a browser never sends to a server.
import { bytesOf, textOf } from '../engine/supplies';
import { fromBase64, gather } from '../player/films';
import { newSketch, type Sketch } from './sketches';

/** Far beyond any script that fits in an address. */
const mostBytes = 2 << 20;

export async function linkTo({ name, source }: Sketch): Promise<string> {
  const packed = await gather(
    new Blob([bytesOf(source)]).stream().pipeThrough(new CompressionStream('deflate')),
  );
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  const script = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${location.href.split('#')[0]}#${new URLSearchParams({ name, script })}`;
}

/** A few bytes can unpack to a great many. */
function limited(): TransformStream<Uint8Array, Uint8Array> {
  let length = 0;
  return new TransformStream({
    transform(chunk, output) {
      length += chunk.length;
      if (length > mostBytes) throw new RangeError();
      output.enqueue(chunk);
    },
  });
}

export async function sketchIn(fields: URLSearchParams): Promise<Sketch> {
  try {
    const packed = fromBase64(
      (fields.get('script') ?? '').replaceAll('-', '+').replaceAll('_', '/'),
    );
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
    const name = (fields.get('name') ?? 'shared').slice(0, 60);
    return newSketch(name, textOf(await gather(stream.pipeThrough(limited()))));
  } catch {
    throw new Error(
      `the script in this link is cut short, damaged, or over ${mostBytes >> 20} MiB`,
    );
  }
}
