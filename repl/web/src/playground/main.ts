import { messageOf } from '../engine/supplies';
import type { ApplPlayer } from '../player/player';
import '../player/index';
import { prepareDownloads } from './downloads';
import { type Lessons, showTutorial } from './lessons';
import { linkTo, sketchIn } from './link';
import { prepareOpening } from './opening';
import { prepareDialogs, prepareTheme, the } from './page';
import { prepareShelf } from './shelf';
import { findSketch, listSketches, newSketch, type Sketch } from './sketches';
import { Workbench } from './workbench';

prepareTheme();
prepareDialogs();
const lessons: Lessons = await (await fetch('lessons.json')).json();
const player = the<ApplPlayer>('appl-player');
const bench = new Workbench(player, lessons.parts);

function showPane(isTutorial: boolean): void {
  the('#tutorial').hidden = !isTutorial;
  the('#editor').hidden = isTutorial;
  the('#tutor').ariaPressed = String(isTutorial);
}

function open(sketch: Sketch, isTutorial = false): Promise<void> {
  showPane(isTutorial);
  return bench.open(sketch);
}

const lastSketch = (): Sketch => listSketches()[0] ?? newSketch('hello', lessons.welcome);

async function sketchAt(fields: URLSearchParams): Promise<Sketch> {
  const example = lessons.gallery.find(({ name }) => name === fields.get('example'));
  if (example) return newSketch(example.name, example.source);
  if (fields.has('script')) return sketchIn(fields);
  if (fields.has('new') || fields.has('tutorial')) return newSketch('untitled', '');
  return findSketch(fields.get('own') ?? undefined) ?? lastSketch();
}

async function followAddress(): Promise<void> {
  const fields = new URLSearchParams(location.hash.slice(1));
  try {
    await open(await sketchAt(fields), fields.has('tutorial'));
  } catch (error) {
    await open(newSketch('untitled', ''));
    bench.prompt.write(messageOf(error), 'failure');
  }
}

function go(fields: string): void {
  history.pushState(null, '', `#${fields}`);
  followAddress();
}

async function share(): Promise<void> {
  const field = the<HTMLInputElement>('#link');
  field.value = await linkTo(bench.sketch);
  the<HTMLDialogElement>('#sharing').showModal();
  field.select();
  const isCopied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  the('#shared').textContent = [
    isCopied ? 'The link is copied.' : 'Copy this link.',
    'It holds the script itself, so nothing is uploaded.',
    bench.files.size > 0 ? 'It does not hold your files. To share those too, download a page.' : '',
  ].join(' ');
}

let beforeTutorial = bench.sketch;
the('#tutor').onclick = () => {
  if (!the('#tutorial').hidden) return go(beforeTutorial.changed ? `own=${beforeTutorial.id}` : '');
  beforeTutorial = bench.sketch;
  go('tutorial');
};
the('#share').onclick = share;
showTutorial(the('#tutorial'), lessons.tutorial, (statements) => bench.prompt.sayAll(statements));
prepareOpening(lessons.gallery, () => bench.sketch, go);
prepareShelf(bench, open);
prepareDownloads(player, () => ({
  film: bench.film(),
  title: bench.sketch.name.trim() || 'film',
  mistake: bench.mistake,
}));
addEventListener('hashchange', followAddress);
await followAddress();
