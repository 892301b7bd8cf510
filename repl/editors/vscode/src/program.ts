// Finds the appl program.
import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { commands, window, workspace } from 'vscode';

export const pathSetting = 'appl.path';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function placesFor(name: string): string[] {
  if (isAbsolute(name)) return [name];
  if (name.startsWith('~/')) return [join(homedir(), name.slice(2))];
  if (name === basename(name)) {
    // An entry such as "." would let any folder that is opened supply the program.
    const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
    return folders.map((folder) => join(folder, name));
  }
  const folder = workspace.isTrusted ? workspace.workspaceFolders?.[0] : undefined;
  return folder ? [join(folder.uri.fsPath, name)] : [];
}

/** Says what is wrong with the program, and offers the setting that mends it. */
export async function complain(problem: string): Promise<void> {
  const message = `${problem} Set ${pathSetting} to the appl program, which ./dev build makes as build/appl.`;
  if (await window.showErrorMessage(message, 'Open the setting'))
    await commands.executeCommand('workbench.action.openSettings', pathSetting);
}

/** The program's whole path. If there is none, the user is told. */
export function findProgram(): string | undefined {
  const name = workspace.getConfiguration().get<string>(pathSetting) || 'appl';
  const program = placesFor(name).find(isProgram);
  if (program) return program;
  const where = name === basename(name) ? ' on the PATH' : '';
  void complain(`The program "${name}" was not found${where}.`);
  return undefined;
}
