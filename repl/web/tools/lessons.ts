// The gallery and the tutorial, from the manual's own pages.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { marked } from 'marked';
import type { Lessons } from '../src/playground/lessons';
import { root } from './places';

function galleryOf(page: string): Lessons['gallery'] {
  return [...page.matchAll(/!\[([^\]]*)\]\(gallery\/(\w+)\.png\)/g)].map(
    ([, about = '', name = '']) => ({
      name,
      about,
      source: readFileSync(`${root}/examples/${name}.appl`, 'utf8'),
    }),
  );
}

export function writeLessons(folder: string): void {
  const read = (page: string) => readFileSync(`${root}/docs/${page}.md`, 'utf8');
  // The playground has none of the manual's other pages to link to, and no terminal.
  const tutorial = read('tutorial')
    .replace(/<!-- terminal -->[\s\S]*?<!-- end -->/g, '')
    .replace(/<!-- playground\s([\s\S]*?)-->/g, '$1')
    .replace(/(?<!!)\[([^\]]*)\]\([^)]*\)/g, '$1');
  const lessons: Lessons = {
    gallery: galleryOf(read('gallery')),
    parts: readdirSync(`${root}/examples/parts`).map((name) => `parts/${name}`),
    welcome: readFileSync(`${root}/examples/hello.appl`, 'utf8'),
    tutorial: marked.parse(tutorial, { async: false }),
  };
  writeFileSync(`${folder}/lessons.json`, JSON.stringify(lessons));
  for (const from of ['docs/gallery', 'docs/tutorial', 'examples/parts'])
    cpSync(`${root}/${from}`, `${folder}/${from.split('/')[1]}`, { recursive: true });
}
