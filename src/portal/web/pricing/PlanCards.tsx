import { Button, Skeleton, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { plural } from '../../../common/wording.ts';
import type { Plan } from '../../contract/entities.ts';
import { dollars } from '../common/format.ts';
import { Notice } from '../common/states.tsx';
import { session, useStored } from '../session/stored.ts';
import { Benefits } from './Benefits.tsx';
import { ContactSales } from './ContactSales.tsx';
import { isPaid, usePlans } from './plans.ts';
import classes from './pricing.module.css';

function PlanButton({ plan }: { plan: Plan }): ReactNode {
  const signedIn = useStored(session) !== null;
  if (plan.license_type === 'custom') return <ContactSales />;
  const chosen = `plan=${encodeURIComponent(plan.license_id)}`;
  const [visitor, customer] = isPaid(plan)
    ? [`/signup?${chosen}`, `/payment?source=dashboard&type=licenses&${chosen}`]
    : ['/signup', '/dashboard'];
  return (
    <Button
      component={Link}
      to={signedIn ? customer : visitor}
      variant={plan.is_popular ? 'filled' : 'default'}
    >
      {isPaid(plan) ? 'Purchase Now' : 'Get Started'}
    </Button>
  );
}

function PlanCard({ plan, order }: { plan: Plan; order: 2 | 3 }): ReactNode {
  const custom = plan.license_type === 'custom';
  const billing = isPaid(plan)
    ? `${dollars(Math.round(plan.amount / 0.12) / 100)} a month, billed annually`
    : 'No card needed';
  return (
    <article
      className={classes.card}
      aria-label={plan.license_name}
      data-popular={plan.is_popular || undefined}
    >
      {plan.is_popular && <span className={classes.popular}>Most Popular</span>}
      <div>
        <Title order={order} fz={19}>
          {plan.license_name}
        </Title>
        <Text size="sm" c="dimmed">
          {plan.audience}
        </Text>
      </div>
      <div>
        <p className={classes.price}>
          {custom ? 'By quote' : dollars(plan.amount)}
          {!custom && <span> per year</span>}
        </p>
        <Text fz={13} c="dimmed">
          {custom ? 'Priced for your project' : billing}
          <br />
          {!custom && `${plural(plan.allowed_devices, 'device')} per license`}
        </Text>
      </div>
      <Text size="sm">{plan.description}</Text>
      <PlanButton plan={plan} />
      <Benefits plan={plan} />
      <p className={classes.support}>{plan.support}</p>
    </article>
  );
}

/** `order` is the level of the cards' headings. */
export function PlanCards({ order }: { order: 2 | 3 }): ReactNode {
  const { data, isError, refetch } = usePlans();
  if (data) {
    return (
      <div className={classes.cards}>
        {[...data.data, ...(data.custom ? [data.custom] : [])].map((plan) => (
          <PlanCard key={plan.license_id} plan={plan} order={order} />
        ))}
      </div>
    );
  }
  if (isError) {
    return (
      <Notice title="Failed to load pricing plans">
        <Text size="sm" mb="sm">
          There was an error loading the pricing information. Please try again.
        </Text>
        <Button variant="default" onClick={() => void refetch()}>
          Try Again
        </Button>
      </Notice>
    );
  }
  return (
    <div className={classes.cards} role="status" aria-busy="true" aria-label="Loading plans">
      {[1, 2, 3, 4].map((card) => (
        <Skeleton key={card} h={560} radius="lg" />
      ))}
    </div>
  );
}
