import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import classes from './contents.module.css';

interface ContentsProps {
  sections: readonly { id: string; title: string; note?: string }[];
  label?: string;
  /** The section to mark; by default, the one in the address. */
  current?: string;
  /** For a video, which wants more room than a line of text. */
  wide?: boolean;
  children: ReactNode;
}

/** A long text beside its table of contents, which stays in view on a wide screen. */
export function WithContents({
  sections,
  label = 'Table of contents',
  current,
  wide,
  children,
}: ContentsProps): ReactNode {
  const { hash } = useLocation();
  return (
    <div className={classes.columns} data-wide={wide}>
      <nav aria-label={label} className={classes.contents}>
        <p className={classes.label}>{label}</p>
        <ol>
          {sections.map(({ id, title, note }) => (
            <li key={id}>
              <Link to={`#${id}`} aria-current={id === (current ?? hash.slice(1)) ? 'location' : undefined}>
                {title}
                {note && <span className={classes.note}>{note}</span>}
              </Link>
            </li>
          ))}
        </ol>
      </nav>
      <div className={classes.text}>{children}</div>
    </div>
  );
}
