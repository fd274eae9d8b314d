import { VisuallyHidden } from '@mantine/core';
import { IconCheck, IconEye, IconMinus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Plan } from '../../contract/entities.ts';
import classes from './pricing.module.css';

export function Benefits({ plan }: { plan: Plan }): ReactNode {
  // A custom plan has every feature of the product, and its description says so.
  const isExtra = ({ feature }: Plan['benefits'][number]): boolean => plan.extra_benefits.includes(feature);
  const benefits = plan.license_type === 'custom' ? plan.benefits.filter(isExtra) : plan.benefits;
  return (
    <ul className={classes.benefits}>
      {benefits.map(({ feature, is_allowed, view_only }) => {
        const Icon = view_only ? IconEye : is_allowed ? IconCheck : IconMinus;
        const absent = !is_allowed && !view_only;
        return (
          <li key={feature} data-absent={absent || undefined}>
            <Icon size={16} aria-hidden="true" />
            <span>
              {absent && <VisuallyHidden>Not included: </VisuallyHidden>}
              {feature}
              {view_only && <b> (View Only)</b>}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
