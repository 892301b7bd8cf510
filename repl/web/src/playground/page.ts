import { settings } from './sketches';

/** An element of index.html. */
export function the<Kind extends Element = HTMLElement>(selector: string): Kind {
  const element = document.querySelector<Kind>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export function prepareDialogs(): void {
  for (const dialog of document.querySelectorAll('dialog')) {
    dialog.addEventListener('click', ({ target, clientX, clientY }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
      if ((target === dialog && isOutside) || (target as Element).matches('.close')) dialog.close();
    });
  }
}

/** It follows the system until the visitor chooses. */
export function prepareTheme(): void {
  const style = document.documentElement.style;
  style.colorScheme = settings.get('theme') ?? '';
  the('#theme').onclick = () => {
    const isDark = style.colorScheme
      ? style.colorScheme === 'dark'
      : matchMedia('(prefers-color-scheme: dark)').matches;
    style.colorScheme = isDark ? 'light' : 'dark';
    settings.set('theme', style.colorScheme);
  };
}
