import type { Bytes } from '../engine/requests';
import { messageOf } from '../engine/supplies';
import { make } from '../player/dom';
import type { ApplPlayer } from '../player/player';
import type { ScriptFilm } from '../player/projector';
import { makePage } from './desk';
import type { Footage } from './encoding';
import { the } from './page';

interface Job {
  player: ApplPlayer;
  film: ScriptFilm;
  title: string;
  signal: AbortSignal;
}
type Made = { content: BlobPart; ending: string };

async function makePicture({ player }: Job): Promise<Made> {
  const image = await player.snapshot();
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return { content: await canvas.convertToBlob(), ending: 'png' };
}

/** They are the player's own frames, so they show what the viewer did, and typed. */
async function* framesOf(
  { player, signal }: Job,
  size: { width: number; height: number },
  count: number,
): Footage['frames'] {
  const bar = the<HTMLProgressElement>('#saving progress');
  const take = async (request: Promise<{ bytes: Bytes }>) => (await request).bytes;
  for (let frame = 1; frame <= count; ++frame) {
    signal.throwIfAborted();
    await player.seekFrame(frame);
    if (player.frame < frame && frame > 1) return;
    yield {
      pixels: await take(player.projector.request('draw', size)),
      samples: await take(player.projector.request('mix', {})),
    };
    bar.value = frame / count;
  }
}

async function makeVideo(job: Job): Promise<Made> {
  const { player } = job;
  const { encodeVideo } = await import('./encoding');
  const seconds = Number.isFinite(player.duration)
    ? player.duration
    : the<HTMLInputElement>('#length input').valueAsNumber || 10;
  const count = Math.max(Math.round(seconds * player.frameRate), 1);
  const even = (side: number) => side + (side % 2);
  const size = { width: even(player.filmSize.width), height: even(player.filmSize.height) };
  const place = player.frame;
  try {
    // Sound may begin at any frame.
    await player.seekFrame(count);
    const { state } = (await player.projector.request('work', { seconds: 0 })).said;
    if (state?.failure) throw new Error(state.failure);
    const { bytes, ending } = await encodeVideo({
      ...size,
      rate: player.frameRate,
      hasSound: state?.hasSound ?? false,
      frames: framesOf(job, size, count),
    });
    return { content: bytes, ending };
  } finally {
    player.seekFrame(place).catch(() => {});
  }
}

const makers: Record<string, (job: Job) => Promise<Made>> = {
  script: async ({ film }) => ({ content: film.source, ending: 'appl' }),
  picture: makePicture,
  video: makeVideo,
  page: async ({ film, title, player, signal }) => ({
    content: await makePage(film, title, player.projector.parameters, signal),
    ending: 'html',
  }),
};

function save(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Closing the dialog gives up what is being made. `mistake` is the script's first, if it has any. */
export function prepareDownloads(
  player: ApplPlayer,
  subject: () => { film: ScriptFilm; title: string; mistake?: string },
): void {
  const dialog = the<HTMLDialogElement>('#saving');
  const buttons = dialog.querySelectorAll<HTMLButtonElement>('[data-kind]');
  const [bar, outcome] = [the('#saving progress'), the('#outcome')];
  const showWork = (isWorking: boolean) => {
    for (const button of buttons) button.disabled = isWorking;
    bar.hidden = !isWorking;
    bar.removeAttribute('value');
  };
  the('#save').onclick = () => {
    the('#length').hidden = Number.isFinite(player.duration);
    outcome.textContent = '';
    dialog.showModal();
  };
  for (const button of buttons) {
    button.onclick = async () => {
      const giving = new AbortController();
      const { film, title, mistake } = subject();
      const kind = button.dataset.kind ?? '';
      dialog.onclose = () => giving.abort();
      outcome.textContent = '';
      showWork(true);
      try {
        // The film in view is then an earlier one.
        if (mistake && kind !== 'script') throw new Error(mistake);
        const made = await makers[kind]?.({ player, film, title, signal: giving.signal });
        if (made) save(`${title}.${made.ending}`, made.content);
        outcome.textContent = `Saved as ${title}.${made?.ending}.`;
      } catch (error) {
        outcome.textContent = `It cannot be made: ${messageOf(error)}`;
      }
      showWork(false);
    };
  }
}
