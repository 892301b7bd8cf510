// From MathJax's drawing to the glyphs of a Formula. engine/formulas.cpp reads them.
import type { LiteElement } from 'mathjax-full/js/adaptors/lite/Element.js';

/** xx, yx, xy, yy, dx and dy. */
type Matrix = [number, number, number, number, number, number];

interface Glyph {
  name: string;
  sign: string;
  isRelation: boolean;
  terms: { name: string; number: number }[];
  placing: Matrix;
  /** Without one, its name is a character that MathJax's fonts lack. */
  path?: string;
  /** Left, bottom, right and top. */
  clip?: number[];
  level?: number;
  colour?: string;
}

type Context = Pick<Glyph, 'placing' | 'terms' | 'clip' | 'colour'> & { sinking: number };

const sizedSigns = '()[]{}⌊⌋⌈⌉⟨⟩|‖/√∮∑∏∫⋃⋂';
const centredSigns = '√∮∑∏∫⋃⋂';
const relations = '=<>≡≤≥∼≈≪≫→≃∝';
/** The first piece of each sign that is built up, and that sign. */
const builtSigns: Record<string, string> = {
  '⎛': '(',
  '⎞': ')',
  '⎡': '[',
  '⎤': ']',
  '⎧': '{',
  '⎫': '}',
  '∣': '|',
  '∥': '‖',
  '\ue001': '√',
};
const lengthening = '+';

function times([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [
    a * g + c * h,
    b * g + d * h,
    a * i + c * j,
    b * i + d * j,
    a * k + c * l + e,
    b * k + d * l + f,
  ];
}

const numbersIn = (text: unknown): number[] =>
  (String(text ?? '').match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
const shift = (x = 0, y = 0): Matrix => [1, 0, 0, 1, x, y];

function placed(outer: Matrix, transform: string): Matrix {
  let placing = outer;
  for (const [, kind, inside] of transform.matchAll(/(\w+)\(([^)]*)\)/g)) {
    const numbers = numbersIn(inside);
    const [x = 0, y] = numbers;
    if (kind === 'translate') placing = times(placing, shift(x, y));
    if (kind === 'scale') placing = times(placing, [x, 0, 0, y ?? x, 0, 0]);
    if (kind === 'matrix') placing = times(placing, numbers as Matrix);
  }
  return placing;
}

const isElement = (node: unknown): node is LiteElement => 'children' in (node as object);

/** MathJax draws a fraction's bar last, and a root's sign after what is under it. TeX does not. */
function inOrderOfTex(element: LiteElement): LiteElement[] {
  const children = element.children.filter(isElement);
  const orders: Record<string, number[]> = {
    mfrac: [0, 2, 1],
    msqrt: [1, 2, 0],
    mroot: [1, 2, 3, 0],
  };
  const order = orders[element.attributes['data-mml-node']];
  return order?.length === children.length ? order.flatMap((at) => children[at] ?? []) : children;
}

function ruleIn({ kind, attributes }: LiteElement): string {
  const [x = 0, y = 0, width = 0, height = 0] = (
    kind === 'rect' ? ['x', 'y', 'width', 'height'] : ['x1', 'y1', 'x2', 'y2']
  ).map((name) => Number(attributes[name] ?? 0));
  const half = Number(attributes['stroke-thickness'] ?? attributes['stroke-width'] ?? 45) / 2;
  if (kind === 'line') {
    const scale = half / (Math.hypot(width - x, height - y) || 1);
    const [dx, dy] = [(y - height) * scale, (width - x) * scale];
    return `M${x + dx} ${y + dy}L${width + dx} ${height + dy}L${width - dx} ${height - dy}L${x - dx} ${y - dy}Z`;
  }
  const box = `M${x} ${y}h${width}v${height}h${-width}Z`;
  if (attributes.fill !== 'none' && !attributes['data-frame']) return box;
  return `${box}M${x + 2 * half} ${y + 2 * half}v${height - 4 * half}h${width - 4 * half}v${4 * half - height}Z`;
}

function glyphOf(element: LiteElement, { sinking, ...context }: Context): Glyph {
  const { kind, attributes } = element;
  const glyph: Glyph = { ...context, name: 'rule', sign: '', isRelation: false };
  if (kind === 'rect' || kind === 'line') return { ...glyph, path: ruleIn(element) };
  const level = context.placing[5] - sinking;
  if (kind === 'text') {
    const size = numbersIn(attributes['font-size'])[0] ?? 1000;
    const name = element.children.map((child) => ('value' in child ? child.value : '')).join('');
    return { ...glyph, name, level, placing: times(context.placing, [size, 0, 0, -size, 0, 0]) };
  }
  const character = String.fromCodePoint(Number.parseInt(attributes['data-c'], 16));
  const path = String(attributes.d);
  return {
    ...glyph,
    path,
    name: `${character}/${path.length}`,
    sign: sizedSigns.includes(character) ? character : (builtSigns[character] ?? ''),
    isRelation: relations.includes(character),
    level: centredSigns.includes(character) || context.clip ? undefined : level,
  };
}

function entered({ kind, attributes }: LiteElement, outer: Context, termNames: string[]): Context {
  const context = { ...outer, placing: placed(outer.placing, attributes.transform ?? '') };
  if (attributes.fill && !/none|currentColor/.test(attributes.fill))
    context.colour = attributes.fill;
  for (const [, digits] of [...String(attributes.class).matchAll(/term-(\d+)/g)].reverse()) {
    const number = Number(digits);
    context.terms = [...context.terms, { name: termNames[number - 1] ?? '', number }];
  }
  if (kind !== 'svg') return context;
  const [left = 0, top = 0, width = 0, height = 0] = numbersIn(attributes.viewBox);
  const corner = times(
    context.placing,
    shift(Number(attributes.x ?? 0), Number(attributes.y ?? 0)),
  );
  const far = times(corner, shift(width, height));
  const ends = (axis: 4 | 5) => [
    Math.min(corner[axis], far[axis]),
    Math.max(corner[axis], far[axis]),
  ];
  const [[x0 = 0, x1 = 0], [y0 = 0, y1 = 0]] = [ends(4), ends(5)];
  return { ...context, clip: [x0, y0, x1, y1], placing: times(corner, shift(-left, -top)) };
}

function gather(element: LiteElement, outer: Context, termNames: string[]): Glyph[] {
  const context = entered(element, outer, termNames);
  if (['path', 'rect', 'line', 'text'].includes(element.kind)) return [glyphOf(element, context)];
  const node: string = element.attributes['data-mml-node'] ?? '';
  const children = inOrderOfTex(element);
  const isRoot = node === 'msqrt' || node === 'mroot';
  // What is under a root counts as a little lower, so that FIND can tell where the root ends.
  const sunk = { ...context, sinking: context.sinking + 0.01 };
  const parts = children.map((child) =>
    gather(child, isRoot && child === children.at(-1) ? sunk : context, termNames),
  );
  const isBuilt = node === 'mo' && children.some((child) => child.kind === 'svg');
  const lengtheners = isRoot ? (parts.at(-2) ?? []) : isBuilt ? parts.flat().slice(1) : [];
  for (const glyph of lengtheners) Object.assign(glyph, { sign: lengthening, level: undefined });
  return parts.flat();
}

/** In font sizes, with y upward. MathJax counts in thousandths, downward. */
export function glyphsIn(
  container: LiteElement,
  termNames: string[],
): { width: number; glyphs: Glyph[] } {
  const drawing = container.children.find(isElement);
  const context: Context = { placing: [1e-3, 0, 0, -1e-3, 0, 0], terms: [], sinking: 0 };
  return {
    width: (numbersIn(drawing?.attributes.viewBox)[2] ?? 0) / 1000,
    glyphs: (drawing?.children ?? [])
      .filter(isElement)
      .flatMap((child) => gather(child, context, termNames)),
  };
}
