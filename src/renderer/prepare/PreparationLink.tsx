import { Anchor } from '@mantine/core';
import type { ReactElement } from 'react';
import { hasSteps, isOn, STEP_IDS } from '../../analysis/base/steps.ts';
import { plural } from '../../common/wording.ts';
import { goTo } from '../shell/navigation.ts';
import { useSteps } from './use-steps.ts';

/** Beside every result: that the values are prepared, or that the user took away the steps that suit them. */
export function PreparationLink(): ReactElement | null {
  const { steps, suggestion } = useSteps();
  const count = STEP_IDS.filter((id) => isOn(id, steps)).length;
  if (count === 0 && !hasSteps(suggestion?.steps)) return null;
  return (
    <Anchor component="button" size="xs" ta="left" py={4} onClick={() => goTo('prepare')}>
      {count > 0 ? `Prepared in ${plural(count, 'step')}` : 'Not prepared: see the default steps'}
    </Anchor>
  );
}
