import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionKeymap,
  completionStatus,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentService } from '@codemirror/language';
import { lintGutter } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, type Extension } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { closesBlock, colouring, language, opensBlock } from './language';

const look = EditorView.theme({
  '&': { height: '100%', fontSize: '13.5px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
  '.cm-content': { padding: '10px 0' },
  '.cm-cursor': { borderLeft: '2px solid var(--accent)' },
  '.cm-gutters': { background: 'var(--paper)', color: 'var(--faint)', border: 'none' },
  '.cm-activeLine': { background: 'color-mix(in srgb, var(--ink) 4%, transparent)' },
  '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground':
    { background: 'var(--chosen)' },
  '.cm-tooltip, .cm-panels': {
    background: 'var(--panel)',
    color: 'var(--ink)',
    border: '1px solid var(--line)',
    borderRadius: '6px',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--chosen)',
    color: 'var(--ink)',
  },
  '.cm-tooltip.cm-completionInfo': { padding: '0', maxWidth: 'none' },
  '.help .prose': { margin: '2px 0 6px 14px', font: '13px / 1.45 Inter, system-ui, sans-serif' },
  '.cm-button': { background: 'var(--line)' },
  '.cm-textfield': { background: 'var(--paper)' },
  '.help': {
    margin: '0',
    padding: '8px 12px',
    maxWidth: 'min(84ch, 90vw)',
    maxHeight: '18em',
    overflow: 'auto',
    font: '12px / 1.5 var(--mono)',
    whiteSpace: 'pre-wrap',
  },
});

const indenting = indentService.of((context, at) => {
  const own = context.lineAt(at, 1);
  const isBroken = context.simulatedBreak === at;
  if (own.from === 0 && !isBroken) return 0;
  const above = context.lineAt(isBroken ? at : own.from - 1, -1);
  const steps = Number(opensBlock.test(above.text)) - Number(closesBlock.test(own.text));
  return Math.max(context.lineIndent(above.from) + 2 * steps, 0);
});

/** Marks a change that the visitor did not make here. */
const fromElsewhere = Annotation.define<boolean>();

/** Only Tab takes a completion, since a name may be the start of a longer one. */
const keys = keymap.of([
  // While a list is on its way, Tab must not leave the editor.
  { key: 'Tab', run: (view) => acceptCompletion(view) || completionStatus(view.state) !== null },
  ...completionKeymap.filter(({ key }) => key !== 'Enter'),
  ...closeBracketsKeymap,
  ...defaultKeymap,
  ...searchKeymap,
  ...historyKeymap,
  indentWithTab,
]);

export class Editor {
  readonly view: EditorView;
  readonly #extensions: Extension;

  constructor(parent: HTMLElement, extras: Extension, edited: (source: string) => void) {
    this.#extensions = [
      extras,
      [
        lineNumbers(),
        lintGutter(),
        history(),
        drawSelection(),
        highlightActiveLine(),
        bracketMatching(),
        closeBrackets(),
      ],
      [language, colouring, indenting, indentOnInput(), keys, look, EditorView.lineWrapping],
      EditorView.contentAttributes.of({ 'aria-label': 'Script', autocapitalize: 'off' }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(fromElsewhere)))
          edited(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent });
  }

  /** With a history of its own, so that undo cannot bring one sketch into another. */
  open(source: string): void {
    this.view.setState(EditorState.create({ doc: source, extensions: this.#extensions }));
  }

  replace(source: string, isOwn: boolean): void {
    const { doc, selection } = this.view.state;
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert: source },
      selection: { anchor: Math.min(selection.main.head, source.length) },
      annotations: fromElsewhere.of(!isOwn),
    });
  }

  /** Below the cursor's line. */
  addLine(text: string): void {
    const line = this.view.state.doc.lineAt(this.view.state.selection.main.head);
    const insert = line.length > 0 ? `\n${text}` : text;
    this.view.dispatch({ changes: { from: line.to, insert } });
    this.goTo(line.to + insert.length);
  }

  goTo(anchor: number): void {
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
