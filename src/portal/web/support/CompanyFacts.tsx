import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Facts } from '../common/Facts.tsx';
import { usePortalQuery } from '../common/portal.tsx';
import { SITE_CONTENT } from '../content/site-content.ts';

export function CompanyFacts({ withHours }: { withHours?: boolean }): ReactNode {
  const { name, phone, address, hours } = SITE_CONTENT.company;
  const site = usePortalQuery('GET /api/site', {}).data;
  const email = SITE_CONTENT.company.email || site?.support_email;
  return (
    <Facts
      items={{
        Company: name,
        Email: email && (
          <Anchor inherit href={`mailto:${email}`}>
            {email}
          </Anchor>
        ),
        Phone: phone && (
          <Anchor inherit href={`tel:${phone.replace(/[^+\d]/g, '')}`}>
            {phone}
          </Anchor>
        ),
        Office: address,
        'Business hours': withHours && hours,
      }}
    />
  );
}
