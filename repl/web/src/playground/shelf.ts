// The files that are dropped in, listed below the editor.
import { messageOf } from '../engine/supplies';
import { make } from '../player/dom';
import { isFont, lineFor } from './attachments';
import { the } from './page';
import { newSketch, type Sketch } from './sketches';
import type { Workbench } from './workbench';

/** As the appl program's. */
const mostBytes = 256 << 20;

function listFiles(bench: Workbench): void {
  const chips = [...bench.files].map(([name, bytes]) => {
    const use = async () =>
      bench.editor.addLine(lineFor(name, isFont(name) ? await bench.desk.familyOf(bytes) : ''));
    const remove = () => bench.changeFiles((files) => files.delete(name));
    return make(
      'span',
      {},
      make('button', { type: 'button', title: 'Add a line that uses it', onclick: use }, name),
      make('button', { type: 'button', ariaLabel: `Remove ${name}`, onclick: remove }, '×'),
    );
  });
  the('#files').replaceChildren(...chips);
}

/** A script opens as a film of its own, unless the one that is open names it. */
async function takeFiles(
  dropped: File[],
  bench: Workbench,
  open: (sketch: Sketch) => Promise<void>,
): Promise<void> {
  const read = new Map<string, Uint8Array<ArrayBuffer>>();
  const refusals: string[] = [];
  for (const file of dropped) {
    try {
      if (file.size > mostBytes) throw new Error(`it is over ${mostBytes >> 20} MiB`);
      if (/^video\/(mp4|quicktime|webm|x-matroska)/.test(file.type))
        throw new Error('video needs the appl program');
      if (file.type === 'application/pdf') throw new Error('APPL reads no PDF; save it as SVG');
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (isFont(file.name)) await bench.desk.familyOf(bytes);
      // A Mac spells accents apart from their letters.
      read.set(file.name.normalize(), bytes);
    } catch (error) {
      refusals.push(`cannot read ${file.name}: ${messageOf(error)}`);
    }
  }
  const texts = new Map<string, string>();
  for (const [name, bytes] of read)
    if (/\.appl$/i.test(name)) texts.set(name, await bench.desk.decode(bytes));
  const isUsed = (name: string) =>
    [bench.sketch.source, ...texts.values()].some((text) => text.includes(`${name}'`));
  const [name, source] = [...texts].find(([each]) => !isUsed(each)) ?? [];
  if (name) {
    read.delete(name);
    open(newSketch(name.slice(0, -'.appl'.length), source ?? ''));
  }
  if (name || read.size > 0)
    await bench.changeFiles((files) => [...read].map((file) => files.set(...file)));
  for (const refusal of refusals) bench.prompt.write(refusal, 'failure');
}

export function prepareShelf(bench: Workbench, open: (sketch: Sketch) => Promise<void>): void {
  const picker = the<HTMLInputElement>('#picker');
  bench.onFilesChanged = () => listFiles(bench);
  picker.onchange = () => {
    takeFiles([...(picker.files ?? [])], bench, open);
    picker.value = '';
  };
  // These come before the editor's own, which would paste a file's content.
  for (const kind of ['dragover', 'dragleave', 'drop'] as const) {
    const hear = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle('dropping', kind === 'dragover');
      if (kind === 'drop') takeFiles([...event.dataTransfer.files], bench, open);
    };
    addEventListener(kind, hear, true);
  }
}
