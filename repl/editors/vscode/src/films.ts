// The commands that run a script.
import { homedir } from 'node:os';
import { basename, dirname, join, parse } from 'node:path';
import {
  ProcessExecution,
  Task,
  TaskPanelKind,
  TaskScope,
  tasks,
  Uri,
  window,
  workspace,
} from 'vscode';
import { findProgram } from './program';

/** Where each script was last rendered to, which is offered the next time. */
const lastOutputs = new Map<string, Uri>();

/** Saves the script whose button was pressed, or else the one being edited. Gives its path. */
async function savedScript(uri = window.activeTextEditor?.document.uri) {
  if (!uri) return undefined;
  if (!workspace.isTrusted) throw new Error('A script is run only in a trusted workspace.');
  const document = await workspace.openTextDocument(uri);
  const saved = document.isDirty || document.isUntitled ? await workspace.save(uri) : uri;
  if (!saved) return undefined;
  // VS Code names a newly saved file as the window sees it, which may be from another machine.
  if (saved.scheme !== 'file' && saved.scheme !== 'vscode-remote')
    throw new Error('Only a script that is in a file can be run.');
  return saved.fsPath;
}

/** Runs the program itself, so that no shell reads a file's name. */
async function run(name: string, script: string, args: string[]): Promise<void> {
  const program = findProgram();
  if (!program) return;
  // A task's arguments have no way to quote VS Code's variables.
  const misread = [program, ...args].find((each) => /\$\{.*\}/s.test(each));
  if (misread) throw new Error(`VS Code would read a variable in "${misread}". Please rename it.`);
  const scope = workspace.getWorkspaceFolder(Uri.file(script)) ?? TaskScope.Workspace;
  // With no folder open, VS Code complains of a task that starts anywhere but at home.
  const cwd = workspace.workspaceFolders?.length ? dirname(script) : homedir();
  const execution = new ProcessExecution(program, args, { cwd });
  // It has no problem matcher, since the server shows the script's mistakes already.
  const task = new Task({ type: 'appl', args }, scope, name, 'APPL', execution, []);
  task.presentationOptions = { panel: TaskPanelKind.Shared, clear: true, showReuseMessage: false };
  await tasks.executeTask(task);
}

export async function play(uri?: Uri): Promise<void> {
  const script = await savedScript(uri);
  if (!script) return;
  const args = [script, '--watch'];
  // A window that is open already has seen the save.
  const isPlaying = tasks.taskExecutions.some(
    ({ task: { definition } }) => definition.type === 'appl' && definition.args?.[0] === script,
  );
  if (!isPlaying) await run(`Play ${basename(script)}`, script, args);
}

export async function render(uri?: Uri): Promise<void> {
  const script = await savedScript(uri);
  if (!script) return;
  const { dir, name } = parse(script);
  const output = await window.showSaveDialog({
    title: `Render ${basename(script)}: an ending such as .mp4, .gif or .svg picks the format`,
    saveLabel: 'Render',
    defaultUri: lastOutputs.get(script) ?? Uri.file(join(dir, `${name}.mp4`)),
  });
  if (!output) return;
  lastOutputs.set(script, output);
  await run(`Render ${basename(output.fsPath)}`, script, ['render', script, '-o', output.fsPath]);
}
