// Text that a page shapes itself, beside Pango's.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { perform, startEngine } from './engine.js';
import { appl, decibels, write } from './support.js';

const texts = {
  'kerning and ligatures': `as 'AVATAR office Wöß'`,
  'a family and a weight': `as 'Quartz 1234' WITH FONT 'Inter semi-bold', FONTFEATURES 'tnum'`,
  'wrapped lines': `as 'A well-known fox jumps over the lazy dog, and then again.' WITH WRAPWIDTH 2, ALIGN 'left', LINESPACING 1.3`,
  'empty lines and tabs': `as "a\\tb\\n\\nlonger\\tc" WITH FONT 'monospace', ALIGN 'right'`,
  'letter spacing': `as 'SPACED fi' WITH LETTERSPACING 0.05`,
  'both directions': `as 'one שלום 12 two مرحبا'`,
  markup: `as '' WITH MARKUP '<b>bold</b> <tt>x &lt; 1</tt> <span color="gold" size="150%">big</span> <span background="navy">on</span>'`,
  'raised and ruled markup': `as '' WITH MARKUP 'x<sup>2</sup> H<sub>2</sub>O <u>under</u> <s>gone</s>'`,
};

for (const [name, rest] of Object.entries(texts)) {
  test(name, async () => {
    const source = `CANVAS 640,360\nNEWTEXT P.t ${rest}\nFONTSIZE of P.t = 0.2\nPAUSE for 1`;
    const engine = await startEngine();
    engine.attempt('open', { script: 'text.appl', parameters: {} }, Buffer.from(source));
    assert.equal(perform(engine).state.failure, '');
    const { bytes } = engine.now('draw', { width: 640, height: 360 });
    const figure = decibels(bytes, appl('render', write('text.appl', source), '-o', '-'));
    assert.ok(figure >= 40, `${figure} dB`);
  });
}
