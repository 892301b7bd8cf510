// The files that have been dropped on each sketch. No sketch can see another's.
import type { Bytes } from '../engine/requests';

export type Attachments = Map<string, Bytes>;

function outcomeOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function storeFor(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const opening = indexedDB.open('appl', 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore('attachments');
  return (await outcomeOf(opening)).transaction('attachments', mode).objectStore('attachments');
}

export async function findAttachments(sketch: string): Promise<Attachments> {
  return (await outcomeOf((await storeFor('readonly')).get(sketch))) ?? new Map();
}

/** It rejects if the browser has no room. */
export async function keepAttachments(sketch: string, files: Attachments): Promise<void> {
  const store = await storeFor('readwrite');
  if (files.size > 0) store.put(files, sketch);
  else store.delete(sketch);
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}

export const isFont = (name: string): boolean => /\.(ttf|otf|ttc|woff2?)$/i.test(name);

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** A line of script that uses a file. `family` is a font's. */
export function lineFor(name: string, family = ''): string {
  const file = quoted(name);
  if (isFont(name)) return `NEWTEXT P.words as 'Hello' at 0,0 WITH FONT ${quoted(family)}`;
  if (/\.svg$/i.test(name)) return `NEWSVG P.drawing from ${file}`;
  if (/\.(png|jpe?g|gif|webp)$/i.test(name)) return `NEWIMAGE P.image from ${file}`;
  if (/\.(csv|tsv)$/i.test(name)) return `ROWS = READCSV(${file})`;
  if (/\.json$/i.test(name)) return `$data = READJSON(${file})`;
  if (/\.(wav|mp3|flac|ogg|opus|m4a)$/i.test(name)) return `PLAYSOUND ${file}`;
  if (/\.(gltf|glb|obj|stl)$/i.test(name)) return `NEWMODEL P.model from ${file}`;
  return /\.appl$/i.test(name) ? `USE ${file}` : `$words = READTEXT(${file})`;
}
