import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** The schemas would double the first page's script, and Zod's use of `eval` breaks the page's security policy. */
const noSchemas = {
  name: 'no-schemas',
  enforce: 'pre' as const,
  resolveId(source: string, importer?: string): void {
    if (source === 'zod') throw new Error(`The interface may import only types from ${importer}.`);
  },
};

export default defineConfig({
  root: 'web',
  plugins: [noSchemas, react()],
  logLevel: 'warn',
  build: {
    outDir: '../dist/web',
    assetsDir: 'static',
    emptyOutDir: true,
    // The package ships React, the font and others inside the interface, and their licences ask for their notices.
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 900,
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            // React changes less often than Steward, so its own file stays cached across upgrades.
            { name: 'react', test: /node_modules[\\/]react(-dom)?[\\/]/ },
            // What the first page shares with lazy pages would otherwise come in dozens of small files.
            { name: 'first-page', tags: ['$initial'] },
          ],
        },
      },
    },
  },
});
