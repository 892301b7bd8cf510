import { setDiagnostics } from '@codemirror/lint';
import { keymap } from '@codemirror/view';
import type { Bytes, Finding } from '../engine/requests';
import { messageOf } from '../engine/supplies';
import { fetchBytes } from '../player/films';
import type { ApplPlayer } from '../player/player';
import type { ScriptFilm } from '../player/projector';
import { advice, markOf } from './advice';
import { type Attachments, findAttachments, isFont, keepAttachments } from './attachments';
import { Desk } from './desk';
import { Editor } from './editor';
import { the } from './page';
import { Prompt } from './prompt';
import { findSketch, keepSketch, newSketch, type Sketch } from './sketches';

const scriptName = 'film.appl';
/** In milliseconds, after the last key. */
const typingPause = 250;

/** Keeps the editor, the film and the browser's storage in step, for the sketch that is open. */
export class Workbench {
  sketch = newSketch('', '');
  files: Attachments = new Map();
  /** The report of the first that keeps the script from running. */
  mistake?: string;
  onFilesChanged = (): void => {};
  readonly desk = new Desk(() => this.film());
  readonly editor: Editor;
  readonly prompt: Prompt;
  readonly #player: ApplPlayer;
  readonly #parts: string[];
  readonly #name = the<HTMLInputElement>('#name');
  #soundSource = '';
  #hasRun = false;
  #timer = 0;
  #runs = 0;
  #isUnkept = false;

  constructor(player: ApplPlayer, parts: string[]) {
    this.#player = player;
    this.#parts = parts;
    this.prompt = new Prompt(player, (query) => this.desk.help(query, this.#soundSource));
    const keys = keymap.of([
      { key: 'Mod-Enter', run: () => Boolean(this.run(false)) },
      { key: 'Mod-s', run: () => Boolean(this.#format()) },
    ]);
    this.editor = new Editor(
      the('#editor'),
      [keys, advice(this.desk, () => this.#soundSource)],
      (source) => {
        this.sketch.source = source;
        this.#keep();
        this.#runSoon();
      },
    );
    this.#name.oninput = () => {
      this.sketch.name = this.#name.value;
      this.#keep();
    };
    player.on('failure', (message) => this.#markFailure(message));
    addEventListener('storage', () => this.#followOtherTab());
    addEventListener('beforeunload', (event) => this.#isUnkept && event.preventDefault());
  }

  async open(sketch: Sketch): Promise<void> {
    this.sketch = sketch;
    this.files = new Map();
    this.#name.value = sketch.name;
    this.#soundSource = '';
    this.#hasRun = false;
    this.editor.open(sketch.source);
    const files = sketch.changed
      ? await findAttachments(sketch.id).catch(() => undefined)
      : undefined;
    if (sketch !== this.sketch) return;
    this.files = files ?? this.files;
    this.onFilesChanged();
    await this.run(false);
  }

  /** It can read its own sketch's files and the gallery's, and nothing else. */
  film(): ScriptFilm {
    const files = new Map(this.files);
    const readFile = async (path: string): Promise<Bytes> => {
      // A file that is dropped in has no folder.
      const own = files.get(path) ?? files.get(path.slice(path.lastIndexOf('/') + 1));
      if (own) return own;
      if (this.#parts.includes(path)) return fetchBytes(path);
      throw new Error(`cannot read ${path}: drop the file on this page first`);
    };
    const fonts = [...files].flatMap(([name, bytes]) => (isFont(name) ? [bytes] : []));
    const listFolder = async () => [...files.keys()].sort();
    return { name: scriptName, source: this.sketch.source, readFile, listFolder, fonts };
  }

  async changeFiles(change: (files: Attachments) => void): Promise<void> {
    change(this.files);
    this.onFilesChanged();
    this.#keep();
    const keeping = keepAttachments(this.sketch.id, this.files).then(
      () => true,
      () => false,
    );
    await this.run(true);
    if (!(await keeping))
      this.prompt.write(
        'This browser has no room for the files, so they will be gone after a reload.',
        'warning',
      );
  }

  /** A script with mistakes leaves the last film in view. */
  async run(keepPlace: boolean): Promise<void> {
    clearTimeout(this.#timer);
    const turn = ++this.#runs;
    const film = this.film();
    const source = this.sketch.source;
    try {
      const findings = await this.desk.check(source);
      if (turn !== this.#runs || source !== this.sketch.source) return;
      this.#mark(findings);
      if (!this.mistake) this.#soundSource = source;
      if (this.mistake && this.#hasRun) return;
      this.prompt.clear();
      // The player shows its own failures, and may never arrive.
      this.#player.load(film, { keepPlace: keepPlace && this.#hasRun }).catch(() => {});
      this.#hasRun = !this.mistake;
    } catch (error) {
      this.prompt.write(messageOf(error), 'failure');
    }
  }

  #runSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.run(true), typingPause);
  }

  #keep(): void {
    const wasUnkept = this.#isUnkept;
    this.#isUnkept = !keepSketch(this.sketch);
    if (!this.#isUnkept) history.replaceState(null, '', `#own=${this.sketch.id}`);
    else if (!wasUnkept)
      alert('This browser will not keep your work. Download the script before you leave.');
  }

  #followOtherTab(): void {
    const kept = findSketch(this.sketch.id);
    if (!kept || kept.changed === this.sketch.changed) return;
    Object.assign(this.sketch, kept);
    this.#name.value = kept.name;
    this.editor.replace(kept.source, false);
    findAttachments(kept.id).then((files) => {
      if (kept.id === this.sketch.id) this.files = files;
      this.onFilesChanged();
      this.#runSoon();
    });
  }

  async #format(): Promise<void> {
    const source = this.sketch.source;
    const tidy = await this.desk.format(source).catch(() => source);
    if (tidy !== source && source === this.sketch.source) this.editor.replace(tidy, true);
  }

  #mark(findings: Finding[]): void {
    const { view } = this.editor;
    const marks = findings.map((finding) => markOf(finding, view.state.doc, scriptName));
    view.dispatch(setDiagnostics(view.state, marks));
    const first = findings.findIndex((finding) => !finding.warning);
    const [finding, mark] = [findings[first], marks[first]];
    const button = the('#mistake');
    this.mistake = finding?.report;
    button.hidden = !mark;
    button.textContent = `Line ${finding?.line}: ${mark?.message.replace('\n', '. Help: ')}`;
    button.onclick = () => this.editor.goTo(Math.min(mark?.from ?? 0, view.state.doc.length));
  }

  /** One that came as the script ran. Its carets show how long the place is. */
  #markFailure(report: string): void {
    const [, file = '', line, column, message = ''] =
      /^(.*?):(\d+):(\d+): error: (.*)$/m.exec(report) ?? [];
    const film = this.#player.projector.film;
    if (
      this.mistake ||
      file !== scriptName ||
      !film ||
      !('source' in film) ||
      film.source !== this.sketch.source
    )
      return;
    const place = { file, line: Number(line), column: Number(column), endLine: Number(line) };
    const endColumn = place.column + (/\| *(\^+)/.exec(report)?.[1]?.length ?? 1);
    this.#mark([
      {
        ...place,
        endColumn,
        message,
        help: /help: (.*)/.exec(report)?.[1] ?? '',
        warning: false,
        report,
      },
    ]);
    this.mistake = undefined;
  }
}
