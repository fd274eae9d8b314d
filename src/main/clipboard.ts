import electron, { clipboard, nativeImage, type NativeImage } from 'electron';

/** The clipboard of Electron 39, on which the tests run where the current one cannot be downloaded. */
interface OlderClipboard {
  writeImage(image: NativeImage): void;
  write(data: { text: string; html: string }): void;
}

export async function copyImage(png: Uint8Array): Promise<void> {
  if ('writeImage' in clipboard) {
    (clipboard as unknown as OlderClipboard).writeImage(nativeImage.createFromBuffer(Buffer.from(png)));
    return;
  }
  const image = new Blob([Buffer.from(png)], { type: 'image/png' });
  await clipboard.write([new electron.ClipboardItem({ 'image/png': image })]);
}

/** Word takes the HTML, and a text editor the text. */
export async function copyText(text: string, html?: string): Promise<void> {
  if (!html) return clipboard.writeText(text);
  if ('writeImage' in clipboard) return (clipboard as unknown as OlderClipboard).write({ text, html });
  await clipboard.write([new electron.ClipboardItem({ 'text/plain': text, 'text/html': html })]);
}
