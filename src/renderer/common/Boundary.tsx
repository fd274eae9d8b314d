import { Button } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { Component, type ReactNode } from 'react';
import { toReport } from '../../common/errors.ts';
import { Guidance } from './Guidance.tsx';

interface State {
  problem: string | null;
}

/** Keeps a fault in drawing one part from blanking the window. */
export class Boundary extends Component<{ children: ReactNode }, State> {
  override state: State = { problem: null };

  static getDerivedStateFromError(error: unknown): State {
    return { problem: toReport(error).message };
  }

  override render(): ReactNode {
    const { problem } = this.state;
    if (problem === null) return this.props.children;
    return (
      <Guidance icon={IconAlertTriangle} isProblem title="This cannot be shown" text={problem}>
        <Button variant="default" onClick={() => this.setState({ problem: null })}>
          Try again
        </Button>
      </Guidance>
    );
  }
}
