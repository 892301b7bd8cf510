import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { root } from '../tools/places.ts';
import { appl, decibels, openAsPage, pixelsOf, scratch, withPlayer } from './support.js';

const [width, height] = [640, 360];
const mostBytes = 2_500_000;

for (const name of readdirSync(`${root}/examples`).filter((file) => file.endsWith('.appl'))) {
  test(`${name} as a page has the program's frames`, async (t) => {
    const script = `${root}/examples/${name}`;
    const page = await openAsPage(t, script, { flags: ['--size', `${width}x${height}`] });
    const last = await withPlayer(page, (player) => Math.round(player.duration * player.frameRate));
    const figures = [];
    for (const frame of [0.1, 0.5, 1].map((share) => Math.ceil(share * last))) {
      const native = appl(
        'render',
        script,
        '--size',
        `${width}x${height}`,
        '--frames',
        `${frame}-${frame}`,
        '-o',
        '-',
      );
      figures.push(decibels(await pixelsOf(page, frame, height), native));
    }
    t.diagnostic(
      `${figures.map((each) => each.toFixed(0)).join(', ')} dB; ${statSync(`${scratch}/film.html`).size} bytes`,
    );
    assert.ok(Math.min(...figures) >= 30, `${figures} dB`);
    assert.ok(statSync(`${scratch}/film.html`).size < mostBytes);
    assert.deepEqual(page.faults, []);
  });
}
