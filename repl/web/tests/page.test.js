// appl render -o film.html, opened from a file.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { root } from '../tools/places.ts';
import {
  appl,
  decibels,
  eventually,
  ffmpeg,
  openAsPage,
  pixelsOf,
  run,
  scratch,
  sees,
  until,
  visit,
  withPlayer,
  write,
} from './support.js';

const [red, lime, blue, black] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];
const frameOf = (page) => withPlayer(page, (player) => player.frame);
const get = (page, name) => withPlayer(page, (player, name) => player.get(name), name);
const packOf = (file) =>
  gunzipSync(
    Buffer.from(/id="film">([^<]*)/.exec(readFileSync(`${scratch}/${file}`, 'utf8'))[1], 'base64'),
  );

async function pixelAt(page, x, y) {
  const box = await page.locator('appl-player canvas').boundingBox();
  const unit = Math.min(box.height, (box.width * 9) / 16) / 2;
  return [box.x + box.width / 2 + x * unit, box.y + box.height / 2 - y * unit];
}

async function assertAsNative(page, frame, least, ...flags) {
  const native = appl('render', 'film.appl', '--frames', `${frame}-${frame}`, '-o', '-', ...flags);
  const figure = decibels(await pixelsOf(page, frame), native);
  assert.ok(figure >= least, `frame ${frame} has ${figure} dB`);
}

const moving = `CANVAS 640,360
NEWCIRCLE P.dot at -1,0 WITH FILL 'red'
EVERYFRAME DO X of P.dot = X of P.dot + 1/48
PAUSE for 96`;

test('it plays to its end by itself, and fetches nothing', async (t) => {
  appl('render', `${root}/examples/hello.appl`, '--frames', '1-12', '-o', 'hello.html');
  const page = await visit(t, `file://${scratch}/hello.html`, { offline: true });
  await until(page, (player) => player.ended && player.frame === 12);
  assert.deepEqual(
    page.requests.filter((address) => !address.startsWith('blob:')),
    [`file://${scratch}/hello.html`],
  );
  assert.equal(await page.title(), 'hello');
});

test("it has the screen's own pixels, at any size", async (t) => {
  const page = await openAsPage(t, moving, { deviceScaleFactor: 2 });
  for (const width of [800, 1100]) {
    await page.setViewportSize({ width, height: 900 });
    await eventually(
      async () => (await page.locator('canvas').evaluate((canvas) => canvas.width)) === 2 * width,
    );
  }
});

test('the keys and the bar play, step, scrub, loop and fill the screen', async (t) => {
  const page = await openAsPage(t, moving);
  for (const [key, frame] of [
    ['ArrowRight', 2],
    ['.', 3],
    ['ArrowLeft', 2],
    ['End', 96],
    ['Home', 1],
  ]) {
    await page.keyboard.press(key);
    await until(page, (player, frame) => player.frame === frame, frame);
  }
  await page.getByLabel('Frame').click();
  await until(page, (player) => Math.abs(player.frame - 48) <= 1);
  await sees(page, 0, 0, red);
  await page.getByLabel('Loop').click();
  await page.keyboard.press('Space');
  await until(page, (player) => player.frame > 80);
  await until(page, (player) => player.frame < 30 && !player.paused);
  await page.getByLabel('Pause').click();
  await until(page, (player) => player.paused);
  await page.keyboard.press('f');
  await until(page, (player) => document.fullscreenElement === player);
});

test('a finger plays and scrubs', async (t) => {
  const page = await openAsPage(t, moving, {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 390, height: 800 },
  });
  await page.getByLabel('Play the film').tap();
  await until(page, (player) => player.frame > 3);
  await page.locator('canvas').tap();
  await until(page, (player) => player.paused);
  await page.getByLabel('Frame').tap();
  await until(page, (player) => Math.abs(player.frame - 48) <= 2);
});

test("users' text stays text", async (t) => {
  const nasty = '</script><img src=x onerror="window.harmed=1"><!--';
  const name = '<b onclick=alert(1)>&amp;<!--film-->';
  const script = write(
    `${name}.appl`,
    `PARAMETER word = '${nasty}'\nCAPTION word\nNEWTEXT P.t as word\nPAUSE for 2\nERROR word`,
  );
  const page = await openAsPage(t, script, { flags: ['--frames', '1-2'] });
  assert.equal(await page.title(), name);
  assert.equal(await page.locator('.captions').textContent(), nasty);
  assert.equal(await page.getByLabel('word').inputValue(), nasty);
  assert.deepEqual(
    [await page.locator('img, b').count(), await page.evaluate('window.harmed'), page.faults],
    [0, undefined, []],
  );
  await page.keyboard.press('c');
  await eventually(async () => (await page.locator('.captions').textContent()) === '');
});

test('each PARAMETER is a control, which keeps the playhead', async (t) => {
  const page = await openAsPage(
    t,
    `CANVAS 640,360
PARAMETER size = 0.1 from 0.05 to 0.9
PARAMETER tint = 'red'
PARAMETER shown = TRUE
PARAMETER length = 2s
NEWCIRCLE P.dot WITH RADIUS size, FILL tint
NEWTEXT P.t as "Größe {size:.2f} → <{tint}>" at 0,0.9 WITH FONT 'serif bold'
IF NOT shown THEN HIDE P.dot
PAUSE for length`,
  );
  await withPlayer(page, (player) => player.seekFrame(30));
  await sees(page, 0.5, 0, black);
  await page.locator('[type=range][aria-label=size]').fill('0.6');
  await sees(page, 0.5, 0, red);
  await page.locator('[type=color]').fill('#0000ff');
  await sees(page, 0.5, 0, blue);
  assert.equal(await frameOf(page), 30);
  await assertAsNative(page, 30, 45, '--set', 'size=0.6', '--set', 'tint=#0000ff');
  await page.getByRole('checkbox').click();
  await sees(page, 0, 0, black);
  const length = page.locator('[type=number][aria-label=length]');
  assert.equal(await length.inputValue(), '2');
  await length.fill('3.5');
  await length.press('Enter');
  await until(page, (player) => player.duration === 3.5);
  assert.ok(statSync(`${scratch}/film.html`).size < 2_500_000);

  const size = page.locator('[type=number][aria-label=size]');
  await size.fill('7');
  await size.press('Enter');
  const refusal = await withPlayer(page, (player) =>
    player.set('size', 8).catch((error) => error.message),
  );
  assert.match(refusal, /size is 8, but must be from 0.05 to 0.9/);
  assert.deepEqual([await get(page, 'size'), await frameOf(page)], [0.6, 30]);

  // A setting that fails before the playhead does not lose it.
  const tint = page.locator('[type=text][aria-label=tint]');
  for (const [text, state] of [
    ['blu', 'visible'],
    ['lime', 'hidden'],
  ]) {
    await tint.fill(text);
    await tint.press('Enter');
    await page.getByRole('alert').waitFor({ state });
  }
  await until(page, (player) => player.frame === 30 && player.paused);
});

test('an endless game hears the stylus, the keys and its widgets', async (t) => {
  const page = await openAsPage(
    t,
    `USE widgets
score = 0
NEWCIRCLE P.ship at 0,0.5 WITH FILL 'lime'
NEWBUTTON P.more as 'More' at -1,-0.8 with @DO score = score + 1 END
NEWTEXTBOX P.name as '' at 0.5,-0.8 with @DO score = 100 END
WHILE TRUE DO
  IF STYLUSDOWN AND Y of STYLUS > 0 THEN MOVE P.ship to STYLUS
  IF KEY 'left' THEN FILL of P.ship = 'blue'
  PAUSE for 1
END`,
  );
  await withPlayer(page, (player) => player.play());
  await page.mouse.click(...(await pixelAt(page, 1, 0.25)));
  await sees(page, 1, 0.25, lime);
  await page.keyboard.press('ArrowLeft');
  await sees(page, 1, 0.25, blue);
  await page.mouse.click(...(await pixelAt(page, -1, -0.8)));
  await eventually(async () => (await get(page, 'score')) === 1);
  await page.mouse.click(...(await pixelAt(page, 0.5, -0.8)));
  const clicked = await frameOf(page);
  await until(page, (player, frame) => player.frame > frame + 3, clicked);
  await page.keyboard.type('Zoe fx');
  await page.keyboard.press('Backspace');
  await eventually(async () => (await get(page, 'TEXT of P.name')) === 'Zoe f');
  assert.deepEqual(await withPlayer(page, (player) => [player.paused, player.duration]), [
    false,
    Infinity,
  ]);

  // Scrubbing shows what happened, and playing on from there starts afresh.
  const end = await frameOf(page);
  await withPlayer(page, (player) => player.seekFrame(1));
  await sees(page, 0, 0.5, lime);
  await withPlayer(page, (player, end) => player.seekFrame(end), end);
  await sees(page, 1, 0.25, blue);
  await withPlayer(page, (player) => player.seekFrame(1).then(() => player.play()));
  await until(page, (player, end) => player.frame > end, end);
  assert.equal(await get(page, 'score'), 0);
});

test('a held slide is live until the viewer goes on, and an endless film can be skipped', async (t) => {
  write('later.csv', 'n\n7');
  const source = `USE constraints
NEWCIRCLE P.dot WITH RADIUS 0.3
NEXTSLIDE
MOVE P.dot by 0,0.1 over 30s
NEXTSLIDE
DRAGGABLE of P.dot = TRUE
HOLDSLIDE
n = READCSV('later' + '.csv')[1]['n']
NEXTSLIDE
WAITUNTIL FALSE`;
  const page = await openAsPage(t, source, { reducedMotion: 'no-preference' });
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  async function dragLeft() {
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.waitForTimeout(300);
    await page.mouse.move(x + width / 4, y + height / 2);
    await page.waitForTimeout(300);
    await page.mouse.up();
  }
  await until(page, (player) => player.paused && player.frame === 1);
  await dragLeft();
  assert.deepEqual(await withPlayer(page, (player) => [player.frame, player.paused]), [1, true]);
  await page.keyboard.press('ArrowRight');
  await until(page, (player) => player.frame > 3);
  await page.keyboard.press('ArrowRight');
  await until(page, (player) => player.paused && player.frame === 722);
  await page.keyboard.press('ArrowRight');
  await until(page, (player) => player.frame > 730);
  await dragLeft();
  assert.ok((await get(page, 'X of P.dot')) < -0.5);
  await page.keyboard.press('ArrowRight');
  await until(page, (player) => player.paused && player.slide === 4);
  assert.equal(await get(page, 'n'), 7);
  assert.equal(await page.locator('.time').textContent(), '4');
});

test('the arrow keys go from one slide to the next', async (t) => {
  const page = await openAsPage(
    t,
    `NEWCIRCLE P.dot
NEXTSLIDE
MOVE P.dot to 1,0 over 6
NEXTSLIDE
MOVE P.dot to -1,0 over 60s
NEXTSLIDE
PAUSE for 3`,
    { flags: ['--frames', '1-2000'], reducedMotion: 'no-preference' },
  );
  const restsAt = (frame) =>
    until(page, (player, frame) => player.paused && player.frame === frame, frame);
  await restsAt(1);
  await page.keyboard.press('ArrowRight');
  await restsAt(8);
  await sees(page, 1, 0, [255, 255, 255]);
  assert.equal(await page.locator('.time').textContent(), '2 / 4');
  await page.keyboard.press('PageDown');
  await until(page, (player) => player.frame > 10);
  await page.keyboard.press('ArrowRight');
  await restsAt(1449);
  await page.keyboard.press('ArrowLeft');
  await restsAt(8);
  await page.keyboard.press('ArrowLeft');
  await restsAt(1);
});

/** Keeps all that is sent to the loudspeaker. */
function overhear() {
  window.heard = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    if (this.context instanceof AudioContext)
      window.heard.push({ when, levels: [...this.buffer.getChannelData(0)] });
    start.call(this, when);
  };
}

for (const seconds of [1, 3]) {
  test(`a tone of ${seconds} s is heard, once the viewer has pressed play`, async (t) => {
    ffmpeg(
      '-f',
      'lavfi',
      '-i',
      `aevalsrc=0.5*sin(880*PI*t):d=${seconds}:s=48000`,
      '-metadata',
      'artist=Secret Name',
      'tone.flac',
    );
    const page = await openAsPage(t, `PLAYSOUND 'tone.flac'\nPAUSE for DURATION of 'tone.flac'`, {
      before: overhear,
    });
    assert.ok(!packOf('film.html').includes('Secret Name'));
    await page.getByLabel('Play the film').click();
    await until(page, (player, seconds) => player.ended && player.frame === 24 * seconds, seconds);
    const { levels } = (await page.evaluate('heard')).at(-5);
    const rms = Math.sqrt(levels.reduce((sum, level) => sum + level ** 2, 0) / levels.length);
    const rises = levels.filter((level, at) => level >= 0 && levels[at - 1] < 0).length;
    assert.ok(Math.abs(rms - 0.5 / Math.SQRT2) < 0.02, `${rms}`);
    assert.ok(Math.abs(rises - 440 / 24) <= 1, `${rises}`);
  });
}

test('it holds its files, and nothing of where they were or who made them', async (t) => {
  ffmpeg('-f', 'lavfi', '-i', 'testsrc2=s=160x120', '-frames:v', '1', 'plain.jpg');
  const plain = readFileSync(`${scratch}/plain.jpg`);
  const comment = Buffer.from('\xFF\xFE\x00\x0Esecret place', 'latin1');
  write(
    'my folder/art/photo.jpg',
    Buffer.concat([plain.subarray(0, 2), comment, plain.subarray(2)]),
  );
  ffmpeg('-f', 'lavfi', '-i', 'testsrc2=s=64x48:d=0.3', 'plain.gif');
  const gif = readFileSync(`${scratch}/plain.gif`);
  write(
    'my folder/art/moving.gif',
    Buffer.concat([gif.subarray(0, -1), Buffer.from('\x21\xFE\x06secret\x00;', 'latin1')]),
  );
  write(
    'my folder/art/logo.svg',
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><!-- secret author -->
    <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="gold"/></linearGradient>
    <circle cx="5" cy="5" r="4" fill="url(#g)" stroke="teal" stroke-dasharray="1"/><image href="photo.jpg" width="5" height="4"/></svg>`,
  );
  write(
    'my folder/art/lib.appl',
    `DEFINE LOGO\n  NEWSVG P.logo from 'logo.svg' WITH HEIGHT 1, X 1\nEND`,
  );
  write('my folder/unread.csv', 'secret,column');
  write('my folder/scores.json', '"secret scores"');
  write('my folder/art/.old/notes.csv', 'secret,column');
  write('my folder/later.csv', 'a,b\n1,2');
  const script = write(
    'my folder/film.appl',
    `CANVAS 640,360
USE 'art/lib.appl'
PARAMETER more = FALSE
IF more THEN b = READCSV('later.csv')[1]['b']
NEWIMAGE P.photo from 'art/photo.jpg' WITH HEIGHT 1, X -1
NEWIMAGE P.moving from 'art/moving.gif' WITH HEIGHT 0.4
NEWSVG P.logo from 'art/logo.svg' WITH HEIGHT 1, X 1
NEWTEXT P.face as 'Hi 🙂' at 0,0.8
SAVE 'written.json'
IF more THEN WRITEJSON 1 to 'scores.json'
unused = 'art/.old/notes.csv'
PAUSE for 5`,
  );
  const page = await openAsPage(t, script);
  assert.ok(!existsSync(`${scratch}/my folder/written.json`));
  const whole = Buffer.concat([packOf('film.html'), readFileSync(`${scratch}/film.html`)]);
  for (const word of ['secret', 'my folder', scratch, root]) assert.ok(!whole.includes(word), word);
  assert.ok(
    decibels(await pixelsOf(page, 5), appl('render', script, '--frames', '5-5', '-o', '-')) > 45,
  );
  await withPlayer(page, (player) => player.set('more', true));
  assert.equal(await get(page, 'b'), 2);
});

test('it leaves out the guides and hidden classes of a movie', async (t) => {
  const svg = (words) => `<svg viewBox="0 0 9 9"><desc>${words}</desc><circle r="3"/></svg>`;
  write('guide.svg', svg('secret guide'));
  write('hidden.svg', svg('secret class'));
  write('shown.svg', svg('shown'));
  const making = `USE genesys; FORMMOVIE 'traced'
IMPORTGUIDE 'guide.svg'; IMPORTCLASS 'hidden.svg'; IMPORTCLASS 'shown.svg'; SAVEMOVIE`;
  appl('--headless', '-e', making);
  const movie = JSON.parse(readFileSync(`${scratch}/traced.genesys`));
  movie.classes.find(({ name }) => name === 'hidden').hidden = true;
  const file = write('traced.genesys', JSON.stringify(movie));
  const page = await openAsPage(t, file);
  assert.ok(packOf('film.html').includes('shown') && !packOf('film.html').includes('secret'));
  assert.ok(
    decibels(await pixelsOf(page, 1), appl('render', file, '--frames', '1-1', '-o', '-')) > 45,
  );
});

test('files in the home folder are found, however the script names that', async (t) => {
  write('home/near.csv', 'n\n1');
  write('home/far.csv', 'n\n20');
  const source = `sum = READCSV('~/near.csv')[1]['n'] + READCSV('${scratch}/home/far.csv')[1]['n']`;
  run(
    'env',
    `HOME=${scratch}/home`,
    `${root}/build/appl`,
    'render',
    '-e',
    source,
    '-o',
    'home.html',
  );
  const page = await visit(t, `file://${scratch}/home.html`);
  await until(page, (player) => player.frameRate > 0);
  assert.equal(await get(page, 'sum'), 21);
});

test('the engine holds no path of the machine that built it', () => {
  assert.ok(!readFileSync(`${root}/build/web/engine/player.wasm`).includes(root));
});

test('a video in a film plays in its page', async (t) => {
  ffmpeg(
    '-f',
    'lavfi',
    '-i',
    'gradients=s=320x180:d=1:r=24:speed=0.2:seed=1',
    '-f',
    'lavfi',
    '-i',
    'sine=d=1',
    'clip.mp4',
  );
  const page = await openAsPage(
    t,
    `CANVAS 640,360\nUSE pixels\nNEWVIDEO P.clip from 'clip.mp4'\nPAUSE for 1s`,
  );
  for (const frame of [20, 3]) await assertAsNative(page, frame, 36);
});

test('a formula that follows a control is set in the page', async (t) => {
  const page = await openAsPage(
    t,
    `CANVAS 640,360
PARAMETER n = 2
NEWFORMULA P.f as "\\\\frac{{x^{{{n}}}}}{{\\\\sqrt{{y}}}}" WITH FONTSIZE 0.5
FILL of FIND(P.f, 'x') = 'red'
PAUSE for 2`,
  );
  await withPlayer(page, (player) => player.set('n', 37));
  assert.equal(await get(page, "SIZE of FIND(P.f, '37')"), 2);
  // MathJax's fonts and spacing are close to TeX's, but not the same.
  await assertAsNative(page, 1, 20, '--set', 'n=37');
});

test('a failure that lies ahead is shown at once', async (t) => {
  const page = await openAsPage(t, 'PARAMETER n = 1\nPAUSE for 2\nx = 1/n\nPAUSE for 2');
  await page.locator('[type=range][aria-label=n]').fill('0');
  await page.getByText('film.appl:3:5: error: division by zero').waitFor();
});

test('a script that fails leaves the old page, and a missing player is named', () => {
  write('old.html', 'old');
  assert.throws(
    () => appl('render', '-e', 'PAUSE for 3; x = 1/0', '-o', 'old.html'),
    /division by zero/,
  );
  assert.equal(readFileSync(`${scratch}/old.html`, 'utf8'), 'old');
  copyFileSync(`${root}/build/appl`, write('alone/bin/appl', ''));
  run('chmod', '+x', 'alone/bin/appl');
  assert.throws(
    () => run(`${scratch}/alone/bin/appl`, 'render', '-e', 'PAUSE for 1', '-o', 'a.html'),
    /\.\/dev web/,
  );
});

test('a page holds 200 MiB of files, and no more', () => {
  // Trailing spaces cost the script no memory, and the page almost no room.
  write('half.json', Buffer.alloc(100 << 20, ' ').fill('1', 0, 1));
  const render = (bytes) => {
    write('rest.json', Buffer.alloc(bytes, ' ').fill('1', 0, 1));
    write('large.appl', "x = READJSON('half.json')\ny = READJSON('rest.json')");
    appl('render', 'large.appl', '-o', 'large.html');
  };
  assert.throws(() => render((100 << 20) + 1), /large\.appl:2:.*at most 200 MiB/);
  assert.ok(!existsSync(`${scratch}/large.html`));
  render(100 << 20);
});

test('with --safe, a page takes nothing from outside, even as a guess', () => {
  write('outside.csv', 'name\nclassified\n');
  const render = (script) =>
    appl('render', '--safe', write('own/film.appl', script), '-o', 'safe.html');
  assert.throws(() => render("A = READCSV('../outside.csv')"), /--safe lets no script/);
  run('ln', '-s', '../outside.csv', 'own/link.csv');
  render("PARAMETER n = 0\nIF n = 1 THEN A = READCSV('link.csv')");
  assert.ok(!packOf('safe.html').includes('classified'));
});
