// What the browser's tests share: the appl program, a scratch folder, and Chromium.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { after } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { startChromium } from '../tools/chromium.ts';
import { root } from '../tools/places.ts';
import { serve } from '../tools/server.ts';

export const scratch = mkdtempSync(`${tmpdir()}/appl-web-`);
after(() => rmSync(scratch, { recursive: true }));

export function run(program, ...words) {
  return execFileSync(program, words, { cwd: scratch, maxBuffer: 1 << 30, stdio: 'pipe' });
}
export const appl = (...words) => run(`${root}/build/appl`, ...words);
export const ffmpeg = (...words) => run('ffmpeg', '-v', 'error', '-y', ...words);

export function write(name, content) {
  mkdirSync(dirname(`${scratch}/${name}`), { recursive: true });
  writeFileSync(`${scratch}/${name}`, content);
  return `${scratch}/${name}`;
}

let browser;
const servers = [];
after(async () => {
  await browser?.close();
  for (const server of servers) server.close().closeAllConnections();
});

export async function addressOf(folder) {
  servers.push(await serve(folder, 0));
  return `http://127.0.0.1:${servers.at(-1).address().port}`;
}

/** A new visitor. The page's `requests` and `faults` list what it fetched, and what it threw. */
export async function visit(test, address, options = {}) {
  browser ??= await startChromium();
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  test.after(() => context.close());
  const page = Object.assign(await context.newPage(), { requests: [], faults: [] });
  context.on('request', (request) => page.requests.push(request.url()));
  page.on('pageerror', (error) => page.faults.push(error.message));
  if (options.before) await page.addInitScript(options.before);
  await page.goto(address);
  return page;
}

/** Runs a function in the page, with its first player. */
export const withPlayer = (page, work, given) =>
  page.locator('appl-player').first().evaluate(work, given);

/** The pages' own rules forbid the eval that Playwright's waitForFunction needs. */
export async function eventually(condition) {
  for (const end = Date.now() + 20_000; !(await condition()); await setTimeout(20))
    if (Date.now() > end) throw new Error(`it never came to pass that ${condition}`);
}

export const until = (page, condition, given) =>
  eventually(() => withPlayer(page, condition, given));

/** Renders a script as a page, opens that, and waits for its first frame. It does not play. */
export async function openAsPage(test, source, { flags = [], ...options } = {}) {
  appl(
    'render',
    /\.(appl|genesys)$/.test(source) ? source : write('film.appl', source),
    '-o',
    'film.html',
    ...flags,
  );
  const page = await visit(test, `file://${scratch}/film.html`, {
    reducedMotion: 'reduce',
    ...options,
  });
  await until(page, (player) => player.frameRate > 0);
  return page;
}

export async function pixelsOf(page, frame, height) {
  const base64 = await withPlayer(
    page,
    async (player, [frame, height]) => {
      if (frame) await player.seekFrame(frame);
      return new Uint8Array((await player.snapshot(height)).data.buffer).toBase64();
    },
    [frame, height],
  );
  return Buffer.from(base64, 'base64');
}

/** The red, green and blue that the visitor sees at a place in the screen's units. */
export function colourAt(page, x, y) {
  return page
    .locator('appl-player canvas')
    .first()
    .evaluate(
      (canvas, [x, y]) => {
        const unit = canvas.height / 2;
        return [
          ...canvas.getContext('2d').getImageData(canvas.width / 2 + x * unit, (1 - y) * unit, 1, 1)
            .data,
        ].slice(0, 3);
      },
      [x, y],
    );
}

/** The peak signal-to-noise ratio of two pictures' red, green and blue. */
export function decibels(one, other) {
  if (one.length !== other.length || one.length === 0) return 0;
  let squares = 0;
  for (let at = 0; at < one.length; ++at) if (at % 4 !== 3) squares += (one[at] - other[at]) ** 2;
  return 10 * Math.log10((255 ** 2 * one.length * 0.75) / squares);
}

export const sees = (page, x, y, colour) =>
  eventually(async () => `${await colourAt(page, x, y)}` === `${colour}`);
