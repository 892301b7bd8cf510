import { type BuildOptions, build, type Plugin } from 'esbuild';
import { web } from './places';

const common: BuildOptions = {
  absWorkingDir: web,
  bundle: true,
  minify: true,
  target: 'es2022',
  legalComments: 'none',
  loader: { '.css': 'text' },
};

/** A worker made from text needs no file of its own, so it works in any page and any bundler. */
const workerAsText: Plugin = {
  name: 'worker',
  setup(builder) {
    builder.onResolve({ filter: /^bundled:worker$/ }, ({ path }) => ({
      path,
      namespace: 'bundled',
    }));
    builder.onLoad({ filter: /./, namespace: 'bundled' }, async () => ({
      contents: await bundleAsText('src/worker/main.ts'),
      loader: 'text',
    }));
  },
};

export async function bundleAsText(entry: string, options: BuildOptions = {}): Promise<string> {
  const made = await build({
    ...common,
    entryPoints: [entry],
    plugins: [workerAsText],
    ...options,
    write: false,
  });
  return made.outputFiles[0]?.text ?? '';
}

export async function bundleModule(entry: string, outdir: string, name: string): Promise<void> {
  await build({
    ...common,
    entryPoints: { [name]: entry },
    plugins: [workerAsText],
    format: 'esm',
    splitting: true,
    outdir,
  });
}
