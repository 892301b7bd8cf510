import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from '@codemirror/language';
import { tags } from '@lezer/highlight';
import grammar from '../../../editors/vscode/syntaxes/appl.tmLanguage.json';

const { repository } = grammar;
const fromStart = (rules: { match: string }[]): RegExp =>
  new RegExp(`^(?:${rules.map(({ match }) => match).join('|')})`);

/** The patterns are those of the extension for VS Code, so that each list of words has one home. */
const rules: [RegExp, string | null][] = [
  [fromStart([repository.comment]), 'comment'],
  [fromStart([repository.number]), 'number'],
  [fromStart(repository['marked-name'].patterns), 'variableName'],
  [fromStart([repository['picture-name']]), 'typeName'],
  [fromStart(repository.keyword.patterns), 'keyword'],
  [fromStart([repository.connective]), 'operatorKeyword'],
  [fromStart([repository.word]), 'macroName'],
  [fromStart([repository['scalar-name']]), null],
];

/** The quotes and braces that are open, the innermost last. */
type Nesting = { open: string[] };

function readText(stream: StringStream, { open }: Nesting): string {
  const isPlain = open.at(-1) === "'";
  stream.match(isPlain ? /^(?:[^']|'')*/ : /^(?:[^"\\{]|\\.?|\{\{)*/);
  const next = stream.next();
  if (next === '{') open.push(next);
  else if (next) open.pop();
  return 'string';
}

function readToken(stream: StringStream, nesting: Nesting): string | null {
  const { open } = nesting;
  if (open.length > 0 && open.at(-1) !== '{') return readText(stream, nesting);
  const rule = rules.find(([pattern]) => stream.match(pattern));
  if (rule) return rule[1];
  const next = stream.next();
  if (next === "'" || next === '"') open.push(next);
  else if (next === '}' && open.length > 0) open.pop();
  else return null;
  return 'string';
}

export const opensBlock = /^\s*(TOGETHER|TRY|ELSE)\s*$|\b(DO|THEN)\s*$|^\s*(RE)?DEFINE/;
export const closesBlock = /^\s*(END|ELSE|ELSEIF)\b/;

export const language = StreamLanguage.define<Nesting>({
  name: 'appl',
  startState: () => ({ open: [] }),
  copyState: ({ open }) => ({ open: [...open] }),
  token: readToken,
  languageData: {
    indentOnInput: /^\s*(END|ELSE)$/,
    commentTokens: { line: '//' },
    closeBrackets: { brackets: ['(', '[', "'", '"'] },
  },
});

export const colouring = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
    { tag: tags.number, color: 'var(--number)' },
    { tag: tags.string, color: 'var(--text)' },
    { tag: tags.keyword, color: 'var(--keyword)' },
    { tag: tags.operatorKeyword, color: 'var(--faint)' },
    { tag: tags.macroName, color: 'var(--word)' },
    { tag: [tags.typeName, tags.variableName], color: 'var(--picture)' },
  ]),
);
