import { messageOf } from '../engine/supplies';
import { make } from '../player/dom';
import type { ApplPlayer } from '../player/player';
import { Stopped } from '../player/remote';
import { closesBlock, opensBlock } from './language';
import { the } from './page';

type Tone = 'said' | 'print' | 'note' | 'warning' | 'failure';

const mostLines = 500;
const longestLine = 20_000;
/** In milliseconds. */
const patience = 500;
const terminalWords = /^(TRANSCRIPT|EDIT|QUIT|RESUME)\b/;

/** Whether a block lacks its END. An empty line gives up waiting for that. */
function isOpen(text: string): boolean {
  const count = (pattern: RegExp) => text.split('\n').filter((line) => pattern.test(line)).length;
  const isOneLineBlock = /^.*\bEND\s*$/.test(text);
  return count(opensBlock) > count(closesBlock) && !isOneLineBlock && !text.endsWith('\n');
}

/** The log, and the line below it at which the film in view can be spoken to. */
export class Prompt {
  readonly #log = the('#log');
  readonly #field = the<HTMLTextAreaElement>('#prompt');
  readonly #player: ApplPlayer;
  readonly #help: (query: string) => Promise<string>;
  readonly #history: string[] = [];
  #recalled = 0;
  #unwritten: [text: string, tone: Tone][] = [];

  constructor(player: ApplPlayer, help: (query: string) => Promise<string>) {
    this.#player = player;
    this.#help = help;
    player.on('print', (line) => this.write(line, 'print'));
    player.on('warning', (text) =>
      this.write(text, text.includes('error: ') ? 'failure' : 'warning'),
    );
    player.on('busy', (isBusy) => the('#stop').classList.toggle('chief', isBusy));
    the('#stop').onclick = () => this.stop();
    this.#field.onkeydown = (event) => this.#pressKey(event);
  }

  /** A script may print thousands of lines between two paintings of the page. */
  write(text: string, tone: Tone): void {
    if (this.#unwritten.length === 0) requestAnimationFrame(() => this.#flush());
    if (this.#unwritten.length > 2 * mostLines) this.#unwritten = this.#unwritten.slice(-mostLines);
    this.#unwritten.push([text, tone]);
  }

  clear(): void {
    this.#unwritten = [];
    this.#log.replaceChildren();
  }

  /** Each waits for the last to end, as it would in a terminal. */
  async sayAll(statements: string[]): Promise<void> {
    for (const text of statements) {
      await this.say(text);
      if (!/^(GO|CONTINUE)$/.test(text)) await this.#whenPaused();
    }
  }

  async say(text: string): Promise<void> {
    this.write(`appl> ${text}`, 'said');
    this.#recalled = this.#history.push(text);
    try {
      const [, query] = /^(?:HELP|help)\b\s*(.*)$/.exec(text) ?? [];
      if (query !== undefined)
        return this.write((await this.#help(query)) || `there is no help for ${query}`, 'print');
      if (terminalWords.test(text))
        return this.write('only the appl program has that word', 'warning');
      const answer = await this.#player.converse(
        text === 'UNDO' ? 'undo' : text === 'AGENDA' ? 'agenda' : 'type',
        text,
      );
      if (answer) this.write(String(answer), 'print');
    } catch (error) {
      if (!(error instanceof Stopped)) this.write(messageOf(error), 'failure');
    }
  }

  /** Halts the clock. An engine that does not come to rest is ended. */
  async stop(): Promise<void> {
    const { projector } = this.#player;
    const halting = projector
      .request('operate', { action: 'halt' })
      .then(() => projector.request('work', { seconds: 0 }));
    const isAtRest = await Promise.race([
      halting.then(Boolean, Boolean),
      new Promise((resolve) => setTimeout(resolve, patience)),
    ]);
    if (isAtRest) return;
    this.#player.stop();
    this.write('Stopped. Change the script, or press play, to run it again.', 'note');
  }

  #whenPaused(): Promise<void> {
    return new Promise((resolve) => {
      if (this.#player.paused) resolve();
      else this.#player.addEventListener('pause', () => resolve(), { once: true });
    });
  }

  #flush(): void {
    for (const [text, className] of this.#unwritten.splice(0).slice(-mostLines))
      this.#log.append(make('div', { className }, text.slice(0, longestLine).trimEnd() || ' '));
    while (this.#log.childElementCount > mostLines) this.#log.firstChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  #pressKey(event: KeyboardEvent): void {
    const field = this.#field;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const isAtEdge = !(
      step === -1
        ? field.value.slice(0, field.selectionStart)
        : field.value.slice(field.selectionEnd)
    ).includes('\n');
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing && !isOpen(field.value)) {
      if (field.value.trim()) this.say(field.value.trim());
      field.value = '';
    } else if (step && isAtEdge) {
      this.#recalled = Math.min(Math.max(this.#recalled + step, 0), this.#history.length);
      field.value = this.#history[this.#recalled] ?? '';
    } else if (event.key === 'Escape') {
      this.stop();
    } else {
      return;
    }
    event.preventDefault();
  }
}
