// The package, as `npm pack` gives it, in a new project.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { built, web } from '../tools/places.ts';
import {
  addressOf,
  appl,
  colourAt,
  eventually,
  run,
  scratch,
  until,
  visit,
  withPlayer,
  write,
} from './support.js';

let site;

before(async () => {
  write('package.json', '{"type": "module"}');
  const packed = run('npm', 'pack', '--silent', `${built}/package`).toString().trim();
  run('npm', 'install', '--offline', '--no-audit', `./${packed}`);
  site = await addressOf(scratch);
  write('films/my data.csv', 'x\n0.5');
  write('secret.csv', 'x\n1');
  write(
    'films/a.appl',
    `PARAMETER tint = 'red'
speed = 0
NEWCIRCLE P.dot at READCSV('my data.csv')[1]['x'],0 WITH FILL tint
NEWTEXT P.t as 'Hi' at 0,0.7
DEFINE DOUBLED(n)
  RETURN 2*n
END
DEFINE HOP to height
  MOVE P.dot to 0,height over 3
  PRINT 'landed'
END
EVERYFRAME DO X of P.dot = X of P.dot + speed
PAUSE for 1s
SCENE 'second'
NEWCIRCLE P.dot
PAUSE for 1s`,
  );
});

let pages = 0;
async function open(t, players) {
  const name = `page${++pages}.html`;
  write(
    name,
    `<!doctype html><script type="module" src="node_modules/appl-player/appl-player.js"></script>${players}`,
  );
  const page = await visit(t, `${site}/${name}`);
  await page.evaluate(() => customElements.whenDefined('appl-player'));
  return page;
}

const failureOf = (page) =>
  withPlayer(page, (player) => player.ready.catch((error) => error.message));

test('it seeks, sets, reads, calls and tells', async (t) => {
  const page = await open(t, '<appl-player src="films/a.appl"></appl-player>');
  const found = await withPlayer(page, async (player) => {
    const heard = [];
    for (const name of ['print', 'scene', 'ended'])
      player.on(name, (detail) => heard.push([name, detail]));
    await player.seek(0.5);
    const all = [player.frame, await player.get('X of P.dot'), await player.call('DOUBLED', 21)];
    all.push(await player.get('[$1, ["a": $2]]', '"; ERROR 1', [true, null]));
    await player.set('speed', 0.125);
    await player.seekFrame(17);
    all.push(await player.get('X of P.dot'));
    // The past is as it was.
    await player.seekFrame(15);
    all.push(await player.get('X of P.dot'));
    all.push(await player.get('nothing').catch((error) => error.message.includes('nothing')));
    all.push(await player.set('sped', 1).catch((error) => error.message));
    await player.play();
    await new Promise((resolve) => player.on('ended', resolve));
    all.push(player.duration);
    await player.call('HOP', 0.25);
    await new Promise((resolve) => player.on('print', resolve));
    return { all: [...all, await player.get('Y of P.dot')], heard: heard.slice(0, 3) };
  });
  assert.deepEqual(found.all, [
    13,
    0.5,
    42,
    ['"; ERROR 1', { a: [true, null] }],
    1,
    0.75,
    true,
    'the script has no name sped',
    2,
    0.25,
  ]);
  assert.deepEqual(found.heard, [
    ['scene', 'second'],
    ['ended', null],
    ['print', 'landed'],
  ]);
  assert.deepEqual(page.faults, []);
});

test('several share a page, and an endless loop in one stops no other', async (t) => {
  write(
    'films/stuck.appl',
    'NEWCIRCLE P.a\nDEFINE STUCK()\n  WHILE TRUE DO\n  END\nEND\nLET X of P.a be STUCK()\nPAUSE for 9',
  );
  appl('render', 'films/a.appl', '--set', 'tint=blue', '-o', 'films/a.html');
  const page = await open(
    t,
    ['a.html', 'stuck.appl', 'a.appl']
      .map((name) => `<appl-player style="width: 300px" bare src="films/${name}"></appl-player>`)
      .join(''),
  );
  const last = page.locator('appl-player').last();
  await last.evaluate((player) => player.set('tint', 'lime').then(() => player.seekFrame(9)));
  assert.equal(await last.evaluate((player) => player.get('FILL of P.dot')), '#00ff00');
  await eventually(async () => `${await colourAt(page, 0.5, 0)}` === '0,0,255');
  assert.equal(await withPlayer(page, (player) => player.frame), 1);
  assert.equal(page.requests.filter((address) => address.endsWith('.wasm')).length, 1);
  await page
    .locator('appl-player')
    .nth(1)
    .evaluate((player) => player.remove());
  await eventually(() => page.workers().length === 2);
});

test('autoplay and loop work, and it can be moved', async (t) => {
  const page = await open(t, '<appl-player src="films/a.appl" autoplay loop></appl-player><p></p>');
  await until(page, (player) => player.frame > 40);
  await withPlayer(page, (player) => document.querySelector('p').append(player));
  await until(page, (player) => player.frame < 20 && !player.paused);
});

test('what cannot be loaded is named', async (t) => {
  write('films/nosy.appl', `PRINT READCSV('../secret.csv')`);
  write('films/wrong.appl', 'MOVE P.a too 1,1');
  assert.match(
    await failureOf(await open(t, '<appl-player src="gone.appl"></appl-player>')),
    /gone\.appl.*404/,
  );
  assert.match(
    await failureOf(await open(t, '<appl-player src="films/wrong.appl"></appl-player>')),
    /wrong\.appl:1:/,
  );
  const page = await open(t, '<appl-player src="films/nosy.appl"></appl-player>');
  await page.getByText('a script reads only from its own folder').waitFor();
  assert.ok(!page.requests.some((address) => address.includes('secret')));
});

test('its types check a program', () => {
  const check = (line) => {
    write(
      'use.ts',
      `import 'appl-player';\nconst player = document.createElement('appl-player');\n${line}`,
    );
    return run(
      `${web}/node_modules/.bin/tsc`,
      '--strict',
      '--noEmit',
      '--module',
      'preserve',
      '--target',
      'es2022',
      'use.ts',
    ).toString();
  };
  assert.equal(check("player.on('frame', (frame) => player.seek(frame / player.frameRate));"), '');
  assert.throws(
    () => check("player.on('frame', (frame) => frame.trim());"),
    ({ stdout }) => stdout.includes('trim'),
  );
});
