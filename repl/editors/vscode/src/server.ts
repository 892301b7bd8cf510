// Keeps `appl lsp` running.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { window, workspace } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';
import { complain, findProgram } from './program';

/** An older appl would take `lsp` for the name of a script. */
async function hasServer(program: string): Promise<boolean> {
  try {
    const { stdout } = await promisify(execFile)(program, ['--help'], { timeout: 10_000 });
    return stdout.includes('appl lsp');
  } catch {
    return false;
  }
}

export class Server {
  private readonly log = window.createOutputChannel('APPL', { log: true });
  private readonly watcher = workspace.createFileSystemWatcher('**/*.appl');
  private client?: LanguageClient;
  /** Starts and stops take turns, so that two servers never run at once. */
  private turn = Promise.resolve();

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.stop();
      await this.start();
    });
  }

  async dispose(): Promise<void> {
    await this.inTurn(() => this.stop());
    this.watcher.dispose();
    this.log.dispose();
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(step).catch((error) => this.log.error(error));
    return this.turn;
  }

  private async start(): Promise<void> {
    const command = findProgram();
    if (!command) return;
    if (!(await hasServer(command))) {
      void complain(`"${command}" has no language server. It may be an old version.`);
      return;
    }
    this.client = new LanguageClient(
      'appl',
      'APPL',
      { command, args: ['lsp'] },
      {
        documentSelector: ['file', 'untitled'].map((scheme) => ({ scheme, language: 'appl' })),
        synchronize: { fileEvents: this.watcher },
        outputChannel: this.log,
        // The problem matcher's owner, so that the server's mistakes take the place of a task's.
        diagnosticCollectionName: 'appl',
      },
    );
    await this.client.start();
  }

  private async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error) => this.log.error(error));
  }
}
