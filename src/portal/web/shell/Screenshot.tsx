import type { ReactNode } from 'react';
import { screenshotUrl } from '../../../ui/screenshots.ts';
import classes from './shell.module.css';

interface ScreenshotProps {
  /** A file in docs/images, without `.png`. */
  name: string;
  alt: string;
  /** For the picture at the top of a page. */
  eager?: boolean;
}

export function Screenshot({ name, alt, eager }: ScreenshotProps): ReactNode {
  const url = screenshotUrl(`${name}.png`);
  if (!url) throw new Error(`docs/images has no ${name}.png`);
  return <img className={classes.screenshot} src={url} alt={alt} loading={eager ? 'eager' : 'lazy'} />;
}
