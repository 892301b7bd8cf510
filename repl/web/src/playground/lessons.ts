import { make } from '../player/dom';

/** lessons.json, which tools/lessons.ts makes from the manual. */
export interface Lessons {
  gallery: { name: string; about: string; source: string }[];
  /** The files that the gallery's scripts read. */
  parts: string[];
  welcome: string;
  /** HTML of our own. */
  tutorial: string;
}

/** What a block of the tutorial would have the reader type. */
function statementsIn(code: HTMLElement): string[] {
  const text = code.textContent ?? '';
  if (code.matches('.language-appl')) return [text.trimEnd()];
  return [...text.matchAll(/^(?:appl| run)> (.*)$/gm)].map(([, line = '']) => line);
}

export function showTutorial(
  article: HTMLElement,
  html: string,
  say: (statements: string[]) => void,
): void {
  article.innerHTML = html;
  for (const code of article.querySelectorAll<HTMLElement>('pre code')) {
    const onclick = () => say(statementsIn(code));
    code.parentElement?.after(make('button', { type: 'button', onclick }, 'Type this for me'));
  }
}
