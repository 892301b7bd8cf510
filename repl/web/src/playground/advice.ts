// Completion, help and mistakes in the editor. All of it comes from the engine's own binder.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
} from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { Diagnostic } from '@codemirror/lint';
import type { Extension, Text } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import type { Finding } from '../engine/requests';
import { make } from '../player/dom';
import type { Desk } from './desk';

/** The engine counts characters, and the editor counts UTF-16's units. */
export function placeOf(text: Text, line: number, column: number): number {
  const { from, text: own } = text.line(Math.min(Math.max(line, 1), text.lines));
  return from + [...own].slice(0, Math.max(column - 1, 0)).join('').length;
}

/** One in another file is shown at the top. */
export function markOf(finding: Finding, text: Text, script: string): Diagnostic {
  const isOwn = finding.file === script;
  const from = isOwn ? placeOf(text, finding.line, finding.column) : 0;
  return {
    from,
    to: isOwn ? Math.max(placeOf(text, finding.endLine, finding.endColumn), from) : 0,
    severity: finding.warning ? 'warning' : 'error',
    message: isOwn ? [finding.message, finding.help].join('\n').trim() : finding.report,
  };
}

/** Help is wrapped for a terminal, with its prose two spaces in. */
function helpBox(help: string): HTMLElement | null {
  const unwrapped = help.replace(/(?<=^ {2}\S.{50,})\n {2}(?=\S)/gm, ' ');
  const lines = unwrapped.trimEnd().split('\n');
  const classOf = (line: string) => (/^ {2}\S/.test(line) ? 'prose' : '');
  return help
    ? make(
        'div',
        { className: 'help' },
        ...lines.map((line) =>
          make('div', { className: classOf(line) }, line.replace(/^ {2}(?=\S)/, '') || ' '),
        ),
      )
    : null;
}

/** `sound` gives the script as it last was without a mistake, for the help on its own words. */
export function advice(desk: Desk, sound: () => string): Extension {
  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const word = context.matchBefore(/[$@&]?[\p{L}_][\p{L}\p{N}_.]*/u);
    if (!context.explicit && (word?.text.length ?? 0) < 2) return null;
    const { typed, all } = await desk.suggest(context.state.doc.toString(), context.pos);
    // What has been typed in full needs no list, and Enter must then start a new line.
    if (!context.explicit && all.some(({ text, use }) => text === typed && !use)) return null;
    const options = all.map(
      ({ text, rank, use }): Completion => ({
        label: text,
        detail: use?.text.trim(),
        boost: -10 * rank,
        info: async () => (/^[A-Z]+$/.test(text) ? helpBox(await desk.help(text, sound())) : null),
        apply: (view, _completion, from, to) =>
          view.dispatch(insertCompletionText(view.state, text, from, to), {
            changes: use ? { from: view.state.doc.line(use.line).from, insert: use.text } : [],
          }),
      }),
    );
    return {
      from: context.pos - typed.length,
      options,
      validFor: (text) =>
        /^[\p{L}\p{N}_.@$&]{2,}$/u.test(text) && !options.some(({ label }) => label === text),
    };
  }

  const hover = hoverTooltip(async ({ state }, at) => {
    const range = state.wordAt(at);
    const word = range && state.sliceDoc(range.from, range.to);
    const isWord = /macroName|keyword/.test(syntaxTree(state).resolveInner(at, 1).name);
    const dom = word && isWord && helpBox(await desk.help(word, sound()));
    return dom ? { pos: range.from, end: range.to, create: () => ({ dom }) } : null;
  });

  return [
    autocompletion({
      override: [complete],
      icons: false,
      defaultKeymap: false,
      interactionDelay: 0,
    }),
    hover,
  ];
}
