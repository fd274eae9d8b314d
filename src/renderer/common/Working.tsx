import { Center, Loader, type CenterProps } from '@mantine/core';
import type { ReactElement } from 'react';

/** Fills an area whose content is on its way. */
export function Working(props: CenterProps): ReactElement {
  return (
    <Center flex={1} {...props}>
      <Loader size="sm" role="status" aria-label="Working" />
    </Center>
  );
}
