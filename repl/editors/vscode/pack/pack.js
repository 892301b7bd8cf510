// node pack.js OUT.vsix: bundles the extension, and packs it with the files that it needs.
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';

const source = fileURLToPath(new URL('..', import.meta.url));
const copied = ['README.md', 'language-configuration.json', 'syntaxes'];

/** The licences of the packages in the bundle, which ask to be passed on. */
function notices(inputs) {
  const folders = inputs.flatMap(
    (input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const sections = [...new Set(folders)].sort().map((folder) => {
    const licence = readdirSync(join(source, folder)).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${folder} has no licence to pass on`);
    return `==== ${basename(folder)} ====\n\n${readFileSync(join(source, folder, licence), 'utf8')}`;
  });
  return ['extension.js holds these packages.', ...sections].join('\n\n');
}

async function gather(stage) {
  const { metafile } = await build({
    absWorkingDir: source,
    entryPoints: ['src/extension.ts'],
    outfile: join(stage, 'extension.js'),
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    metafile: true,
  });
  writeFileSync(join(stage, 'NOTICES.txt'), notices(Object.keys(metafile.inputs)));
  for (const name of copied) cpSync(join(source, name), join(stage, name), { recursive: true });
  const manifest = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8'));
  delete manifest.scripts;
  delete manifest.devDependencies;
  manifest.files = ['extension.js', 'NOTICES.txt', ...copied];
  writeFileSync(join(stage, 'package.json'), JSON.stringify(manifest, null, 2));
}

const packagePath = resolve(process.argv[2]);
const stage = mkdtempSync(join(tmpdir(), 'appl-extension-'));
try {
  await gather(stage);
  mkdirSync(dirname(packagePath), { recursive: true });
  await createVSIX({
    cwd: stage,
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
} finally {
  rmSync(stage, { recursive: true });
}
