// tests/scripts, in the WebAssembly engine. tests/unit/scripts_test.cpp says what their comments mean.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { root } from '../tools/places.ts';
import { perform, startEngine } from './engine.js';

function notesIn(source, kind) {
  return source.split('\n').flatMap((line, at) => {
    const text = line.split(`// ${kind}:`)[1];
    return text === undefined ? [] : [{ line: at + 1, text: text.slice(1).trimEnd() }];
  });
}

/** Quoted source lines repeat the expectation, so they are left out. */
function checkMessages(all, kind, notes) {
  const messages = all
    .split(/\n(?=\S)/)
    .filter((message) => new RegExp(`^(.*: )?${kind}: `).test(message))
    .map((message) => message.replace(/^.* \| .*$/gm, ''));
  for (const { text } of notes)
    assert.ok(
      messages.some((message) => message.includes(text)),
      `no ${kind} has "${text}" in\n${all}`,
    );
  for (const message of messages)
    assert.ok(
      notes.some(({ text }) => message.includes(text)),
      message,
    );
}

function checkPixel(engine, note) {
  const [frame, x, y, ...colour] = note.text.trim().split(/\s+/).slice(0, 6).map(Number);
  perform(engine, frame);
  const { bytes } = engine.now('draw', { width: 640, height: 360 });
  const at = 4 * (Math.trunc((1 - y) * 180) * 640 + Math.trunc(320 + x * 180));
  const seen = [...bytes.subarray(at, at + 3)];
  assert.ok(
    seen.every((level, channel) => Math.abs(level - colour[channel]) <= 3),
    `line ${note.line} has ${seen}`,
  );
}

const scripts = readdirSync(`${root}/tests/scripts`, { recursive: true })
  .filter(
    (path) =>
      path.endsWith('.appl') &&
      !path.includes('parts/') &&
      path.includes(process.env.SCRIPTS ?? ''),
  )
  .sort();

for (const path of scripts) {
  const script = `tests/scripts/${path}`;
  const whole = readFileSync(`${root}/${script}`);
  const end = whole.indexOf('// native from here:');
  const bytes = end < 0 ? whole : whole.subarray(0, end);
  const source = bytes.toString();
  test(path, { skip: notesIn(source, 'native only')[0]?.text }, async () => {
    const record = `${root}/${script.replace(/appl$/, 'input')}`;
    const input = existsSync(record) ? readFileSync(record, 'utf8') : 'appl-input 1\n';
    const parameters = Object.fromEntries(
      notesIn(source, 'set').map(({ text }) => text.split(/=(.*)/)),
    );
    const engine = await startEngine();
    engine.attempt('open', { script, parameters, input }, bytes);
    const { printed, warnings, state } = perform(engine);

    const errors = notesIn(source, 'error');
    checkMessages(`${warnings}${state.failure}`, 'error', errors);
    checkMessages(`${warnings}${state.failure}`, 'warning', notesIn(source, 'warning'));
    for (const { line } of errors)
      assert.ok(state.failure.includes(`${basename(path)}:${line}:`), state.failure);
    assert.deepEqual(
      printed.flatMap((text) => text.split('\n')),
      notesIn(source, 'expect').map(({ text }) => text),
    );
    for (const { text } of notesIn(source, 'frames'))
      assert.equal(Math.max(state.made, 1), Number.parseInt(text, 10));
    for (const note of notesIn(source, 'pixel')) checkPixel(engine, note);
  });
}
