import { Menu, Text } from '@mantine/core';
import { Fragment, type ReactElement } from 'react';
import { punctuated } from '../../analysis/results/approach.ts';
import type { Clause } from '../../analysis/results/result.ts';
import type { Action } from '../../study/questions.ts';

interface Props {
  approach: readonly Clause[];
  onChoose(action: Action): void;
}

/** What was done and why. Pointing at a part shows its change, which is then one click. */
export function Approach({ approach, onChoose }: Props): ReactElement | null {
  if (approach.length === 0) return null;
  return (
    <Text size="xs" c="dimmed" px={12} pb={6} flex="none" role="group" aria-label="What was done">
      {punctuated(approach).map(({ text, change }, index) => (
        <Fragment key={index}>
          {change ? (
            <Menu trigger="click-hover" position="bottom-start" offset={2}>
              <Menu.Target>
                <span
                  role="button"
                  tabIndex={0}
                  style={{ cursor: 'pointer', textDecoration: 'underline dotted', textUnderlineOffset: 3 }}
                  onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.click()}
                >
                  {text}
                </span>
              </Menu.Target>
              <Menu.Dropdown>
                <Menu.Item onClick={() => onChoose({ parameters: change.parameters })}>
                  {change.label}
                </Menu.Item>
              </Menu.Dropdown>
            </Menu>
          ) : (
            text
          )}{' '}
        </Fragment>
      ))}
    </Text>
  );
}
