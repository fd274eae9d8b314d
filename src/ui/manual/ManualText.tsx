import { Anchor, Typography } from '@mantine/core';
import type { ReactElement } from 'react';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { screenshotUrl } from '../screenshots.ts';
import { sectionIdOf } from './sections.ts';

interface Props {
  /** A section's Markdown. Its headings start at h3, below the section's title. */
  content: string;
  /** Follows a link to another section; without it, such a link is an anchor on the page. */
  onSection?: (id: string) => void;
}

export function ManualText({ content, onSection }: Props): ReactElement {
  return (
    <Typography>
      <Markdown
        remarkPlugins={[remarkGfm]}
        components={{
          h2: 'h3',
          h3: 'h4',
          img: ({ src = '', alt }) => (
            <img
              src={screenshotUrl(src.replace('../images/', ''))}
              alt={alt}
              loading="lazy"
              style={{ border: '1px solid var(--stars-border)', borderRadius: 8 }}
            />
          ),
          a({ href = '', children }) {
            const id = sectionIdOf(href);
            // The other pages of docs/ are not bundled.
            if (id === undefined) return <>{children}</>;
            return (
              <Anchor
                href={`#${id}`}
                inherit
                td="underline"
                onClick={(event) => {
                  if (onSection) event.preventDefault();
                  onSection?.(id);
                }}
              >
                {children}
              </Anchor>
            );
          },
        }}
      >
        {content}
      </Markdown>
    </Typography>
  );
}
