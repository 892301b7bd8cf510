import type { Bytes } from '../engine/requests';
import { textOf } from '../engine/supplies';
import type { Film } from './projector';

export async function fetchBytes(address: URL | string, name = String(address)): Promise<Bytes> {
  const response = await fetch(address).catch(() => {
    const why =
      location.protocol === 'file:'
        ? 'a page can fetch it only from a server'
        : 'it cannot be fetched';
    throw new Error(`cannot read ${name}: ${why}`);
  });
  if (!response.ok) throw new Error(`cannot read ${name}: the server says ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; ++at) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export async function gather(stream: ReadableStream): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function unzip(base64: string): Promise<Bytes> {
  return gather(
    new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream('gzip')),
  );
}

/** A script may read only what is in its own folder, or below that. */
function addressOf(path: string, script: URL): URL {
  const names = path.split('/');
  if (
    names.some((name) => name === '' || name === '~' || name.startsWith('.') || name.includes('\\'))
  )
    throw new Error(`cannot read ${path}: in a page, a script reads only from its own folder`);
  return new URL(`./${names.map(encodeURIComponent).join('/')}`, script);
}

/** A script, or a page that `appl render` has made. Nothing of such a page is run but its film. */
export async function fetchFilm(source: string): Promise<Film> {
  const address = new URL(source, document.baseURI);
  const bytes = await fetchBytes(address, source);
  if (!/^\s*<!doctype html/i.test(textOf(bytes.subarray(0, 100)))) {
    const name =
      address.protocol === 'data:'
        ? undefined
        : decodeURIComponent(address.pathname).split('/').pop();
    return {
      name,
      source: bytes,
      readFile: async (path) => fetchBytes(addressOf(path, address), path),
    };
  }
  const film = new DOMParser()
    .parseFromString(textOf(bytes), 'text/html')
    .querySelector('script#film');
  if (!film) throw new Error(`${source} is a web page, but not one that appl render has made`);
  return { pack: await unzip(film.textContent ?? '') };
}
