import { commands, type ExtensionContext, workspace } from 'vscode';
import { play, render } from './films';
import { pathSetting } from './program';
import { Server } from './server';

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  server = new Server();
  context.subscriptions.push(
    commands.registerCommand('appl.play', play),
    commands.registerCommand('appl.render', render),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(pathSetting)) void server?.restart();
    }),
    // A path that is relative to the workspace counts only from now on.
    workspace.onDidGrantWorkspaceTrust(() => server?.restart()),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.dispose();
}
