import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { before, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { built, root } from '../tools/places.ts';
import {
  addressOf,
  decibels,
  eventually,
  ffmpeg,
  pixelsOf,
  run,
  scratch,
  sees,
  until,
  visit,
  withPlayer,
  write,
} from './support.js';

let site;
before(async () => {
  site = await addressOf(`${built}/playground`);
});

const sourceOf = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');
const logs = (page, text) => page.locator('#log').getByText(text).first().waitFor();
const linkTo = (source) => `${site}/#script=${deflateSync(source).toString('base64url')}`;

async function enter(page, source) {
  await page.locator('.cm-content').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(source);
}

async function start(t, source, options) {
  const page = await visit(t, `${site}/#new`, options);
  await until(page, (player) => player.frameRate > 0);
  if (source) await enter(page, source);
  return page;
}

async function say(page, text) {
  await page.fill('#prompt', text);
  await page.press('#prompt', 'Enter');
}

async function download(page, kind) {
  await page.click('#save');
  assert.ok(await page.locator('#length').isHidden());
  const coming = page.waitForEvent('download', { timeout: 120_000 });
  await page.click(`[data-kind=${kind}]`);
  const file = await coming;
  await file.saveAs(`${scratch}/${file.suggestedFilename()}`);
  await page.keyboard.press('Escape');
  return `${scratch}/${file.suggestedFilename()}`;
}

test('the film follows the edits, and keeps its playhead through a mistake', async (t) => {
  const script = (colour) =>
    `NEWCIRCLE P.a WITH FILL '${colour}'\nMOVE P.a to 1,0 over 1s\nPAUSE for 9s`;
  const page = await start(t, script('red'));
  await until(page, (player) => player.duration === 10);
  await withPlayer(page, (player) => player.seekFrame(100));
  await enter(page, `${script('lime')}\nPRINT '😀'; NEWCIRCEL P.b`);
  assert.equal(await page.locator('.cm-lintRange-error').textContent(), 'NEWCIRCEL');
  assert.match(await page.textContent('#mistake'), /Line 4.*NEWCIRCLE/);
  await sees(page, 1, 0, '255,0,0');
  await enter(page, script('blue'));
  await sees(page, 1, 0, '0,0,255');
  assert.deepEqual(await withPlayer(page, (player) => [player.frame, player.paused]), [100, true]);
  await enter(page, script("r' + 'e"));
  await page.getByRole('alert').waitFor();
  await enter(page, script('red'));
  await sees(page, 1, 0, '255,0,0');
  assert.deepEqual(await withPlayer(page, (player) => [player.frame, player.paused]), [100, true]);
  await enter(page, 'PAUSE for 2\nNEWSTAR P.late');
  await logs(page, 'after its last frame');
  await enter(page, 'x = 0\nPAUSE for 600s\ny = 1/x');
  assert.equal(await page.locator('.cm-lintRange-error').textContent(), '1/x');
});

test("it completes and explains words, the script's own too", async (t) => {
  const page = await start(t, '// Shakes a picture.\nDEFINE WOBBLE P.0\nEND\nPAUSE for 3\n');
  await until(page, (player) => player.ended && player.frame === 3);
  await page.keyboard.type('wob', { delay: 30 });
  await page.locator('.cm-tooltip').getByText('Shakes a picture.').waitFor();
  await eventually(async () => {
    await page.keyboard.press('Tab');
    return (await sourceOf(page)).endsWith('WOBBLE');
  });
  await page.keyboard.type(' SCREEN\nnewrop', { delay: 30 });
  await page.locator('.cm-tooltip-autocomplete').getByText('USE physics').waitFor();
  await page.keyboard.press('Tab');
  assert.match(await sourceOf(page), /^USE physics\n.*\nNEWROPE$/s);
  await page.locator('.cm-line').getByText('PAUSE').hover();
  await page
    .locator('.cm-tooltip-hover')
    .getByText(/PAUSE for/)
    .first()
    .waitFor();
});

test('blocks are indented as they are typed, and the prompt waits for their ends', async (t) => {
  const page = await start(t);
  await page
    .locator('.cm-content')
    .pressSequentially('IF 1 < 2 THEN\nx = 1\nELSE\nx = 2\nEND\nx = 3');
  assert.equal(await sourceOf(page), 'IF 1 < 2 THEN\n  x = 1\nELSE\n  x = 2\nEND\nx = 3');
  await until(page, (player) => player.projector.film.source.endsWith('3'));
  await page.locator('#prompt').pressSequentially('FOR n = 1 to x DO\nPRINT 100 + n\nEND\n');
  await logs(page, /^103$/);
});

test('the prompt speaks to the film in view', async (t) => {
  const page = await start(
    t,
    `NEWCIRCLE P.a WITH FILL 'red'\nMOVE P.a to 1,0 over 12\nPAUSE for 12`,
  );
  await until(page, (player) => player.ended && player.frame === 24);
  await say(page, 'MOVE P.a to -1,0 over 6');
  await sees(page, -1, 0, '255,0,0');
  await until(page, (player) => player.ended && player.frame === 30);
  await say(page, 'UNDO');
  await sees(page, 1, 0, '255,0,0');
  await withPlayer(page, (player) => player.seekFrame(15));
  await say(page, '1000 + X of P.a');
  await logs(page, /^1001$/);
  await say(page, "FILL of P.a = 'blue'");
  await sees(page, 1, 0, '0,0,255');
  await say(page, 'HELP MORPH');
  await logs(page, /MORPH P\.0/);
});

for (const [name, loop] of Object.entries({
  'the script': 'WHILE TRUE DO\nPRINT 1\nEND',
  'a LET':
    'DEFINE STUCK()\nWHILE TRUE DO\nEND\nEND\nNEWCIRCLE P.a\nLET X of P.a be STUCK()\nPAUSE for 2',
})) {
  test(`an endless loop in ${name} can be stopped, or typed over, and loses no text`, async (t) => {
    const page = await start(t, loop);
    await page.locator('#stop.chief').click();
    await logs(page, 'Stopped.');
    await page.reload();
    await page.locator('#stop.chief').waitFor();
    assert.equal(await sourceOf(page), loop);
    await enter(page, "BACKGROUND 'lime'");
    await sees(page, 0, 0, '0,255,0');
  });
}

test("a link holds its script, and can neither replace nor read the visitor's work", async (t) => {
  const own = "BACKGROUND 'red' // Größe\nPRINT READCSV('private.csv')[1]['pin']";
  const page = await start(t, own);
  await page.setInputFiles('#picker', write('private.csv', 'pin\n4711'));
  await logs(page, '4711');
  await page.click('#share');
  await page.locator('#sharing').getByText('does not hold your files').waitFor();
  const friend = await visit(t, await page.inputValue('#link'));
  await eventually(async () => (await sourceOf(friend)) === own);
  await page.keyboard.press('Escape');

  const nosy = `BACKGROUND 'blue'
FOREACH name in ['private.csv', '../lessons.json', '${site}/lessons.json', '//127.0.0.1/x', 'parts/../lessons.json'] DO
  TRY
    PRINT READCSV(name)
  ELSE
    PRINT '<img src=x>refused'
  END
END
SAVE 'private.csv'`;
  page.requests.length = 0;
  await page.goto(linkTo(nosy));
  await sees(page, 0, 0, '0,0,255');
  await eventually(async () => (await page.locator('#log .print').count()) === 5);
  assert.equal(await page.textContent('#log'), '<img src=x>refused'.repeat(5));
  assert.deepEqual(
    page.requests.filter((address) => !/^blob:|icon.svg$/.test(address)),
    [],
  );
  await enter(page, "BACKGROUND 'lime'");
  await sees(page, 0, 0, '0,255,0');

  await page.reload();
  await sees(page, 0, 0, '0,255,0');
  await page.click('#open');
  await page.locator('#own li').getByText('untitled').click();
  await logs(page, '4711');
  assert.equal(await sourceOf(page), own);
  await page.goto(linkTo(own).slice(0, -9));
  await logs(page, 'cut short');
  await page.goto(linkTo(' '.repeat(9 << 20)));
  await logs(page, 'over 2 MiB');
});

test('dropped files work, and so do the four downloads', async (t) => {
  ffmpeg('-f', 'lavfi', '-i', 'color=0x00ff00:s=32x32,format=rgb24', '-frames:v', '1', 'green.png');
  ffmpeg('-f', 'lavfi', '-i', 'sine=440:d=3', 'tone.mp3');
  write(
    'disc.svg',
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="red"/></svg>',
  );
  write('places.csv', Buffer.from('\uFEFFx\r\n1\r\n', 'utf16le'));
  const font = run('fc-match', '-f', '%{file}', 'Latin Modern Mono').toString();
  const source = `CANVAS 320,180
PARAMETER word = 'Wi'
NEWIMAGE P.a from 'green.png' WITH HEIGHT 0.5, X -1
NEWSVG P.b from 'disc.svg' WITH HEIGHT 0.5, X READCSV('places.csv')[1]['x']
NEWTEXT P.c as word at 0,0.6 WITH FONT 'Latin Modern Mono', FONTSIZE 0.5
NEWFORMULA P.d as '\\sum_k x^k' at 0,-0.5
PLAYSOUND 'tone.mp3'
PAUSE for 1s`;
  const page = await start(t, source);
  await page.getByText('drop the file on this page first').first().waitFor();
  const files = [
    ...['green.png', 'tone.mp3', 'disc.svg', 'places.csv'].map((name) => `${scratch}/${name}`),
    font,
  ].map((path) => [path.split('/').pop(), [...readFileSync(path)]]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const dragged = new DataTransfer();
    for (const [name, bytes] of files) dragged.items.add(new File([new Uint8Array(bytes)], name));
    return dragged;
  }, files);
  await page.dispatchEvent('.cm-content', 'drop', { dataTransfer });
  await sees(page, 1, 0, '255,0,0');
  await page.reload();
  await sees(page, -1, 0, '0,255,0');
  await until(page, (player) => player.duration === 1);
  // Each letter of that font is 0.525 of its size wide.
  assert.ok(
    Math.abs((await withPlayer(page, (player) => player.get('WIDTH of P.c'))) - 0.525) < 1e-4,
  );
  const seen = await pixelsOf(page, 5);

  assert.equal(readFileSync(await download(page, 'script'), 'utf8'), source);
  const decoded = (file) =>
    ffmpeg('-i', file, '-frames:v', '1', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-');
  assert.equal(decibels(decoded(await download(page, 'picture')), seen), Infinity);
  const video = await download(page, 'video');
  assert.ok(decibels(decoded(video), seen) > 28);
  const streams = JSON.parse(
    run('ffprobe', '-count_frames', '-show_streams', '-of', 'json', video),
  ).streams;
  assert.deepEqual(
    streams.map((stream) => stream.codec_type),
    ['video', 'audio'],
  );
  assert.equal(streams[0].nb_read_frames, '24');
  const offline = await visit(t, `file://${await download(page, 'page')}`, { offline: true });
  await until(offline, (player) => player.duration === 1);
  assert.ok(decibels(await pixelsOf(offline, 5), seen) > 60);
  await withPlayer(offline, (player) => player.set('word', 'four'));
  assert.ok(
    Math.abs((await withPlayer(offline, (player) => player.get('WIDTH of P.c'))) - 1.05) < 1e-4,
  );
  assert.deepEqual([...page.faults, ...offline.faults], []);
});

test('a surround sound keeps its centre, as ffmpeg mixes it', async (t) => {
  const page = await start(t, `CANVAS 64,64\nPLAYSOUND 'centre.flac'\nPAUSE for 1s`);
  await page.getByText('drop the file on this page first').first().waitFor();
  ffmpeg('-f', 'lavfi', '-i', 'aevalsrc=0|0|sin(880*PI*t)|0|0|0|0|0:c=7.1:d=1', 'centre.flac');
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const dragged = new DataTransfer();
      dragged.items.add(new File([new Uint8Array(bytes)], 'centre.flac'));
      return dragged;
    },
    [...readFileSync(`${scratch}/centre.flac`)],
  );
  await page.dispatchEvent('.cm-content', 'drop', { dataTransfer });
  await until(page, (player) => player.duration === 1);
  const loudness = (file) => {
    const bytes = ffmpeg('-i', file, '-t', '0.9', '-ac', '2', '-f', 's16le', '-');
    const levels = new Int16Array(new Uint8Array(bytes).buffer);
    return Math.sqrt(levels.reduce((sum, level) => sum + level ** 2, 0) / levels.length);
  };
  const share = loudness(await download(page, 'video')) / loudness('centre.flac');
  assert.ok(Math.abs(share - 1) < 0.05, `${share}`);
});

test('every film of the gallery starts', async (t) => {
  const page = await start(t);
  const { gallery } = JSON.parse(readFileSync(`${built}/playground/lessons.json`));
  assert.equal(
    gallery.length,
    readFileSync(`${root}/docs/gallery.md`, 'utf8').match(/gallery\/\w+\.png/g).length,
  );
  for (const { name, about, source } of gallery) {
    await page.click('#open');
    await page.getByTitle(about).click();
    await until(page, (player, source) => player.projector.film.source === source, source);
    const failure = await withPlayer(page, async (player) => {
      await player.seekFrame(3);
      return player.shadowRoot.querySelector('.failure').textContent;
    });
    assert.deepEqual([name, failure, await page.textContent('#log')], [name, '', '']);
  }
});

test('the tutorial can be followed in it', async (t) => {
  const page = await start(t);
  await page.click('#tutor');
  const type = (block) => page.getByText('Type this for me').nth(block).click();
  await type(0);
  await logs(page, /^0\.55$/);
  await type(1);
  const box = await page.locator('canvas').boundingBox();
  for (const [turn, share] of [0.5, 0.6, 0.7, 0.5, 0.6, 0.6, 0.7].entries()) {
    const lines = Math.min(turn + 1, 4) + Math.floor(turn / 5);
    await eventually(async () => (await page.locator('#log .said').count()) === 4 + lines);
    await page.locator('.stage.listening').waitFor();
    await page.mouse.click(box.x + share * box.width, box.y + (1.2 - share) * box.height, {
      delay: 150,
    });
    await page.waitForTimeout(300);
  }
  await type(2);
  await type(3);
  await logs(page, 'division by zero');
  await type(4);
  await type(5);
  await sees(page, -0.9, 0.55, '255,127,80');
  await page.click('#stop');
  await until(page, (player) => player.ended);
  assert.equal(await page.locator('#log .failure').count(), 1);
});

test('all of it fits a phone', async (t) => {
  const page = await start(t, 'PARAMETER n = 3\nPAUSE for 2', {
    viewport: { width: 320, height: 700 },
    isMobile: true,
    hasTouch: true,
  });
  await page.locator('.dials label').waitFor();
  for (const part of ['#save', '#theme', 'canvas', '.bar', '.cm-editor', '#prompt', '#stop']) {
    const { x, y, width, height } = await page.locator(part).boundingBox();
    assert.ok(x >= 0 && x + width <= 320 && y + height <= 700 && height >= 20, part);
  }
  assert.ok((await page.locator('.cm-editor').boundingBox()).height > 150);
  await page.locator('.cm-content').tap();
  await page.setViewportSize({ width: 320, height: 370 });
  await eventually(async () => (await page.locator('.cm-editor').boundingBox()).height > 200);
});
