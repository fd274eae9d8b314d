import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A table cell with a quieter second line. A table's even figures would widen the hyphens in its text. */
export function TwoLines({ first, second }: { first: ReactNode; second: ReactNode }): ReactNode {
  return (
    <div style={{ overflowWrap: 'anywhere', minWidth: 110, fontVariantNumeric: 'normal' }}>
      {first}
      <Text fz={13} c="dimmed">
        {second}
      </Text>
    </div>
  );
}
