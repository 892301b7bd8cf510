// MathJax, which a worker loads when a script first needs a formula.

import type { LiteElement } from 'mathjax-full/js/adaptors/lite/Element.js';
import { liteAdaptor } from 'mathjax-full/js/adaptors/liteAdaptor.js';
import { RegisterHTMLHandler } from 'mathjax-full/js/handlers/html.js';
import { TeX } from 'mathjax-full/js/input/tex.js';
import 'mathjax-full/js/input/tex/ams/AmsConfiguration.js';
import 'mathjax-full/js/input/tex/boldsymbol/BoldsymbolConfiguration.js';
import 'mathjax-full/js/input/tex/cancel/CancelConfiguration.js';
import 'mathjax-full/js/input/tex/color/ColorConfiguration.js';
import 'mathjax-full/js/input/tex/html/HtmlConfiguration.js';
import 'mathjax-full/js/input/tex/mathtools/MathtoolsConfiguration.js';
import 'mathjax-full/js/input/tex/newcommand/NewcommandConfiguration.js';
import 'mathjax-full/js/input/tex/textmacros/TextMacrosConfiguration.js';
import { mathjax } from 'mathjax-full/js/mathjax.js';
import { SVG } from 'mathjax-full/js/output/svg.js';
import { glyphsIn } from './glyphs';

RegisterHTMLHandler(liteAdaptor());

const packages = [
  'base',
  'ams',
  'boldsymbol',
  'cancel',
  'color',
  'html',
  'mathtools',
  'newcommand',
  'textmacros',
];
const output = new SVG({ fontCache: 'none' });

function convert(tex: string): LiteElement {
  // Each has a reader of its own, so that no formula's macros reach another.
  const input = new TeX({
    packages,
    formatError(_reader: unknown, mistake: { message: string }) {
      throw new Error(mistake.message);
    },
  });
  return mathjax
    .document('', { InputJax: input, OutputJax: output })
    .convert(tex, { display: true });
}

const accents: Record<string, string> = {
  '\u0300': '`',
  '\u0301': "'",
  '\u0302': '^',
  '\u0303': '~',
  '\u0304': '=',
  '\u0308': '"',
};

/** Its fonts have no accented letters, and it takes no \text inside another. */
function inMathJaxsWords(tex: string): string {
  return tex
    .normalize('NFD')
    .replace(/([A-Za-z])(\p{M})/gu, (whole, letter, mark) =>
      accents[mark] ? `\\${accents[mark]}{${letter}}` : whole,
    )
    .normalize()
    .replaceAll('{\\text{', '{\\textrm{');
}

/** Takes a formula and its preamble, and gives its glyphs or its mistake, each as JSON. */
export function typeset(request: string): string {
  const [tex, preamble]: [string, string] = JSON.parse(request);
  const terms: string[] = [];
  const marked = inMathJaxsWords(tex).replace(
    /\\term\s*\{([^}]*)\}/g,
    (_whole, name: string) => `\\class{term-${terms.push(name.trim())}}`,
  );
  const macros = preamble.replace(/\\usepackage\s*(\[[^\]]*\])?\s*\{[^}]*\}/g, '');
  try {
    return JSON.stringify(glyphsIn(convert(`${macros}\n${marked}`), terms));
  } catch (error) {
    const mistake = error instanceof Error ? error.message : String(error);
    return JSON.stringify({ mistake, culprit: /\\[a-zA-Z]+/.exec(mistake)?.[0] });
  }
}
