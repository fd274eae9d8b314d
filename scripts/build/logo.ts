import { join } from 'node:path';
import { createElement, type FunctionComponent } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { runnerImport } from 'vite';
import { root } from '../setup/shell.js';

/** The app's own logo as an SVG file's text. Vite loads it, since Node cannot read JSX. */
export async function logoSvg(size?: number): Promise<string> {
  const { module } = await runnerImport<{ Logo: FunctionComponent<{ size?: number }> }>(
    join(root, 'src/ui/Logo.tsx'),
    { oxc: { jsx: { runtime: 'automatic', development: false } } },
  );
  const markup = renderToStaticMarkup(createElement(module.Logo, { size }));
  return markup.replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"');
}
