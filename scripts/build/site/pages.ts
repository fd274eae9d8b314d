import react from '@vitejs/plugin-react';
import { build } from 'vite';

export async function buildPages(root: string, outDir: string): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    root,
    plugins: [react()],
    build: {
      outDir,
      emptyOutDir: true,
      // For older browsers, `light-dark()` would be rewritten into variables that Mantine does not set.
      cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
      // The content security policy allows no data: fonts or scripts.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 1000,
      reportCompressedSize: false,
      // One file for all that the landing page needs compresses better than many.
      rolldownOptions: {
        // hyparquet-compressors would compile WebAssembly as it loads, for a codec that is not used.
        treeshake: { manualPureFunctions: ['snappyUncompressor'] },
        output: { codeSplitting: { groups: [{ name: 'landing', tags: ['$initial'] }] } },
      },
    },
  });
}
