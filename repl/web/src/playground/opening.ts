// The dialog that lists the visitor's own films, and the gallery.
import { make } from '../player/dom';
import { keepAttachments } from './attachments';
import type { Lessons } from './lessons';
import { the } from './page';
import { forgetSketch, listSketches, type Sketch } from './sketches';

/** Each choice is an address, so the browser's Back goes to the film before. */
export function prepareOpening(
  gallery: Lessons['gallery'],
  current: () => Sketch,
  go: (fields: string) => void,
): void {
  const dialog = the<HTMLDialogElement>('#opening');
  const choosing = (fields: string) => () => {
    dialog.close();
    go(fields);
  };

  function rowFor({ id, name, changed }: Sketch): HTMLElement {
    const when = new Date(changed ?? 0).toLocaleString(undefined, {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const remove = () => {
      if (!confirm(`Delete "${name}" and its files for good?`)) return;
      forgetSketch(id);
      keepAttachments(id, new Map()).catch(() => {});
      row.remove();
      if (id === current().id) go('new');
    };
    const row = make(
      'li',
      {},
      make(
        'button',
        { type: 'button', onclick: choosing(`own=${id}`) },
        name || 'untitled',
        make('time', {}, when),
      ),
      make('button', { type: 'button', ariaLabel: `Delete ${name}`, onclick: remove }, 'Delete'),
    );
    return row;
  }

  for (const { name, about } of gallery) {
    const picture = make('img', { loading: 'lazy', src: `gallery/${name}.png`, alt: '' });
    the('#gallery').append(
      make(
        'button',
        { type: 'button', title: about, onclick: choosing(`example=${name}`) },
        picture,
        name.replaceAll('_', ' '),
      ),
    );
  }
  the('#new').onclick = choosing('new');
  the('#open').onclick = () => {
    the('#own').replaceChildren(...listSketches().map(rowFor));
    dialog.showModal();
  };
}
