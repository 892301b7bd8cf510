// Times scripts in a page beside the appl program, in turn, and prints medians: bench.ts [NAME ...]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename } from 'node:path';
import { startChromium } from './chromium';
import { root } from './places';

const rounds = 3;
const films = ['cloth', 'crowd', 'fireworks', 'flock', 'life', 'walker'].map(
  (name) => `${root}/examples/${name}.appl`,
);
const programs = readdirSync(`${root}/tests/bench/vm`).flatMap((name) =>
  name.endsWith('.appl') ? `${root}/tests/bench/vm/${name}` : [],
);
const folder = mkdtempSync(`${tmpdir()}/appl-bench-`);
const browser = await startChromium();

const median = (all: number[]): number =>
  all.toSorted((a, b) => a - b)[all.length >> 1] ?? Number.NaN;
const row = (name: string, ...cells: string[]): void =>
  console.log(name.padEnd(14) + cells.map((cell) => cell.padStart(10)).join(''));

function timeProgram(...words: string[]): number {
  const began = performance.now();
  execFileSync(`${root}/build/appl`, words, { stdio: 'ignore' });
  return performance.now() - began;
}

/** Gives the milliseconds to the first frame, and then those of the whole script run afresh. */
async function timePage(): Promise<{ first: number; whole: number }> {
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await page.goto(`file://${folder}/film.html`);
  const times = await page.locator('appl-player').evaluate(async (element) => {
    const player = element.closest('appl-player');
    while (!player?.frameRate) await new Promise((resolve) => setTimeout(resolve, 5));
    const first = performance.now();
    player.style.height = '90px';
    await player.load(player.projector.film ?? { source: '' });
    await player.seekFrame(Number.POSITIVE_INFINITY);
    return { first, whole: performance.now() - first };
  });
  await page.close();
  return times;
}

const names = process.argv.slice(2);
const ratios: number[] = [];
row('script', 'program', 'page', 'ratio');
for (const script of [...programs, ...films]) {
  const name = basename(script, '.appl');
  if (names.length > 0 && !names.includes(name)) continue;
  timeProgram('render', script, '-o', `${folder}/film.html`);
  const [native, paged]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; ++round) {
    native.push(timeProgram('--headless', script));
    paged.push((await timePage()).whole);
  }
  ratios.push(median(paged) / median(native));
  row(
    name,
    `${median(native).toFixed(0)} ms`,
    `${median(paged).toFixed(0)} ms`,
    (ratios.at(-1) ?? 0).toFixed(2),
  );
}
row(
  'geometric mean',
  '',
  '',
  (ratios.reduce((a, b) => a * b, 1) ** (1 / ratios.length)).toFixed(2),
);

timeProgram('render', `${root}/examples/hello.appl`, '-o', `${folder}/film.html`);
const firsts = [];
for (let round = 0; round < rounds; ++round) firsts.push((await timePage()).first);
console.log(
  `hello.appl is ${statSync(`${folder}/film.html`).size} bytes, and shows its first frame in ${median(firsts).toFixed(0)} ms`,
);
await browser.close();
rmSync(folder, { recursive: true });
