import babel from '@rolldown/plugin-babel';
import react, { reactCompilerPreset } from '@vitejs/plugin-react';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';
import { readRFiles } from '../../src/engine/exports/pack/r-files.ts';
import { MEMOISED } from './memoised.ts';
import { plainBuiltins } from './plain-builtins.ts';

const at = (path: string): string => resolve(import.meta.dirname, '../..', path);
const quiet = { configFile: false, logLevel: 'warn', publicDir: false } as const;

/** In each bundle's folder: the licences of the packages that it holds. */
export const NOTICES_FILE = 'notices.md';

const { name, productName, version, type, dependencies } = JSON.parse(
  readFileSync(at('package.json'), 'utf8'),
);

/**
 * The `dependencies` are what the command and the app carry: packages that find native code, WASM or data
 * beside themselves. All others are bundled, or serve the portal, whose package lists its own.
 */
export const UNBUNDLED = ['electron', ...Object.keys(dependencies)];

/**
 * One flat folder, so that `new URL('./worker.js', import.meta.url)` holds in every chunk.
 * `vendor` is JSON; with none, the build is a source build.
 */
export async function buildNode(folder = 'node', vendor = 'undefined'): Promise<void> {
  await build({
    ...quiet,
    plugins: [plainBuiltins],
    ssr: { noExternal: true, external: UNBUNDLED },
    define: {
      'process.env.NODE_ENV': '"production"',
      STARS_VENDOR: vendor,
      STARS_R_FILES: JSON.stringify(readRFiles()),
    },
    build: {
      ssr: true,
      target: 'node22',
      license: { fileName: NOTICES_FILE },
      outDir: at(`out/${folder}`),
      emptyOutDir: true,
      rolldownOptions: {
        input: {
          main: at('src/main/index.ts'),
          engine: at('src/main/engine-process.ts'),
          worker: at('src/engine/pool/worker.ts'),
          cli: at('src/cli/index.ts'),
        },
        output: {
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          comments: false,
          // Short text of one byte a letter loads sooner. Names stay, for the stacks in reports of faults.
          minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
        },
      },
    },
  });
  const manifest = { name, productName, version, type, main: 'main.js' };
  writeFileSync(at(`out/${folder}/package.json`), JSON.stringify(manifest));
}

/** The portal's own code. Its packages stay outside, and what it imports of them is returned. */
export async function buildPortal(outDir: string): Promise<string[]> {
  const built = await build({
    ...quiet,
    build: {
      ssr: at('src/portal/api/command.ts'),
      target: 'node24',
      outDir,
      rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
    },
  });
  return [built]
    .flat()
    .flatMap((result) => ('output' in result ? result.output : []))
    .flatMap((file) => (file.type === 'chunk' ? [...file.imports, ...file.dynamicImports] : []));
}

export async function buildWindow(): Promise<void> {
  // A sandboxed preload must be CommonJS.
  await build({
    ...quiet,
    build: {
      outDir: at('out/preload'),
      emptyOutDir: true,
      lib: { entry: at('src/main/preload.ts'), formats: ['cjs'], fileName: () => 'preload.cjs' },
      rolldownOptions: { external: ['electron'] },
    },
  });
  await build({
    ...quiet,
    root: at('src/renderer'),
    plugins: [react(), babel({ include: MEMOISED, presets: [reactCompilerPreset()] })],
    build: {
      target: 'chrome142',
      license: { fileName: NOTICES_FILE },
      outDir: at('out/renderer'),
      emptyOutDir: true,
      // The content security policy allows no data: fonts or scripts.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 3000,
      reportCompressedSize: false,
    },
  });
}
