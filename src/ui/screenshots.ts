const FOLDER = '../../docs/images/';
// Vite reads the pattern from the source, so it must be written out.
const URLS = import.meta.glob<string>('../../docs/images/*.png', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** The address in the bundle of a file in docs/images. */
export function screenshotUrl(file: string): string | undefined {
  return URLS[FOLDER + file];
}
