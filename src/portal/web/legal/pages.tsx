import { Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { hasHostedVideos, VIDEO_HOST } from '../../contract/videos.ts';
import cookies from '../content/cookie-policy.md?raw';
import privacy from '../content/privacy-policy.md?raw';
import { sectionsOf } from '../content/sections.ts';
import { SITE_CONTENT } from '../content/site-content.ts';
import terms from '../content/terms-of-service.md?raw';
import { CookieManager } from '../shell/CookieManager.tsx';
import { Page } from '../shell/Page.tsx';
import { Prose } from '../shell/Prose.tsx';
import { WithContents } from '../shell/WithContents.tsx';
import { CompanyFacts } from '../support/CompanyFacts.tsx';

const OTHER_COMPANIES = hasHostedVideos()
  ? `Only videos. Some are played by ${VIDEO_HOST.name}, which sees your IP address when you open one, and may keep its own items in your browser.`
  : 'No. Its fonts, pictures and videos all come from our own server.';

interface LegalPageProps {
  title: string;
  description: string;
  markdown: string;
  updated: string;
  /** Anchors are `section1`, `section2`… in place of the titles. */
  numberedAnchors?: boolean;
  actions?: ReactNode;
}

function LegalPage({ markdown, updated, numberedAnchors, ...page }: LegalPageProps): ReactNode {
  const { introduction, sections } = sectionsOf(markdown);
  const anchored = sections.map((section, index) =>
    numberedAnchors ? { ...section, id: `section${index + 1}` } : section,
  );
  return (
    <Page {...page} lead={`Last updated ${updated}`}>
      <WithContents sections={anchored}>
        <section>
          <Prose>{introduction}</Prose>
        </section>
        {anchored.map(({ id, title, body }, index) => (
          <section key={id} id={id}>
            <Title order={2} fz={21} mb="sm">
              {index + 1}. {title}
            </Title>
            <Prose>{body}</Prose>
          </section>
        ))}
        <CompanyFacts />
      </WithContents>
    </Page>
  );
}

export function Terms(): ReactNode {
  return (
    <LegalPage
      title="Terms of Service"
      description="The terms on which Stars is licensed and sold."
      markdown={terms}
      updated={SITE_CONTENT.updated.terms}
    />
  );
}

export function Privacy(): ReactNode {
  return (
    <LegalPage
      title="Privacy Policy"
      description="What we hold about you, why, and your rights. Your research data never reach us."
      markdown={privacy}
      updated={SITE_CONTENT.updated.privacy}
      numberedAnchors
    />
  );
}

export function Cookies(): ReactNode {
  return (
    <LegalPage
      title="Cookie Policy"
      description="What this site stores in your browser, and how to control it."
      markdown={cookies.replace('{other companies}', OTHER_COMPANIES)}
      updated={SITE_CONTENT.updated.cookies}
      actions={<CookieManager />}
    />
  );
}
