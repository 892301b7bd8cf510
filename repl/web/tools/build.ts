// Puts the engines that CMake has built into the one-file page, the package and the playground.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { toBase85 } from '../src/page/base85';
import { bundleAsText, bundleModule } from './bundle';
import { credits, notices } from './credits';
import { writeLessons } from './lessons';
import { built, root, web } from './places';

const fontFolders = {
  DejaVu: '/usr/share/fonts/truetype/dejavu',
  Inter: '/usr/share/fonts/opentype/inter',
};

function asText(content: Uint8Array | string): string {
  const options = ['--lzma2=preset=9e,pb=0,dict=8MiB', '--check=crc32', '--threads=1'];
  return toBase85(execFileSync('xz', options, { input: content, maxBuffer: 1 << 26 }));
}

function writeWhole(path: string, content: string): void {
  writeFileSync(`${path}.new`, content);
  renameSync(`${path}.new`, path);
}

function emptyFolder(path: string): string {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path, { recursive: true });
  return path;
}

async function buildPage(maths: string): Promise<string> {
  const folder = `${root}/build/share/appl`;
  const script = await bundleAsText('src/page/main.ts', {
    alias: { 'stream/web': './src/page/streams.ts' },
  });
  const parts: Record<string, string> = {
    script,
    hash: `sha256-${createHash('sha256').update(script).digest('base64')}`,
    digest: readFileSync(`${built}/engine/library_digest`, 'utf8'),
    engine: asText(readFileSync(`${built}/engine/player.wasm`)),
    credits,
  };
  const template = readFileSync(`${web}/src/page/player.html`, 'utf8');
  mkdirSync(folder, { recursive: true });
  writeWhole(
    `${folder}/maths.html`,
    `<script type="application/x-appl" id="maths">${asText(maths)}</script>`,
  );
  writeWhole(
    `${folder}/player.html`,
    template.replace(/\{\{(\w+)\}\}/g, (_mark, name) => parts[name] ?? ''),
  );
  writeWhole(`${folder}/NOTICES.txt`, notices());
  return folder;
}

/** What src/player/equipment.ts fetches. */
function copyEquipment(folder: string, maths: string): void {
  cpSync(`${built}/engine/studio.wasm`, `${folder}/studio.wasm`);
  // A bundler would take a .js for a module, and change it.
  writeFileSync(`${folder}/maths.txt`, maths);
  writeFileSync(`${folder}/NOTICES.txt`, notices());
  const listed = readFileSync(`${web}/src/player/equipment.ts`, 'utf8');
  for (const [, file, family] of listed.matchAll(/fonts\/((DejaVu|Inter)[\w.-]+)/g))
    cpSync(`${fontFolders[family as 'Inter']}/${file}`, `${folder}/fonts/${file}`, {
      dereference: true,
    });
}

async function buildPackage(maths: string): Promise<void> {
  const folder = emptyFolder(`${built}/package`);
  cpSync(`${web}/package`, folder, { recursive: true });
  copyEquipment(folder, maths);
  await bundleModule('src/player/index.ts', folder, 'appl-player');
  execFileSync(
    `${web}/node_modules/.bin/tsc`,
    ['-p', `${web}/tsconfig.package.json`, '--outDir', `${folder}/types`],
    { stdio: 'inherit' },
  );
}

async function buildPlayground(maths: string, pageFolder: string): Promise<void> {
  const folder = emptyFolder(`${built}/playground`);
  copyEquipment(folder, maths);
  for (const file of ['player.html', 'maths.html'])
    cpSync(`${pageFolder}/${file}`, `${folder}/${file}.txt`);
  for (const file of ['index.html', 'playground.css', 'icon.svg'])
    cpSync(`${web}/src/playground/${file}`, `${folder}/${file}`);
  await bundleModule('src/playground/main.ts', folder, 'playground');
  writeLessons(folder);
}

const maths = await bundleAsText('src/maths/main.ts', {
  globalName: 'applMaths',
  define: { PACKAGE_VERSION: '"3"' },
});
const pageFolder = await buildPage(maths);
await buildPackage(maths);
await buildPlayground(maths, pageFolder);
