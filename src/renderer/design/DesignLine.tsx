import { Anchor, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { showDesign } from './DesignDialog.tsx';

/** The design that a result was computed with. */
export function DesignLine({ sentence }: { sentence: string }): ReactElement {
  return (
    <Text size="xs" c="dimmed">
      Design:{' '}
      <Anchor component="button" inherit ta="left" title="Change the design" onClick={showDesign}>
        {sentence}
      </Anchor>
    </Text>
  );
}
