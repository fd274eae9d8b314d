import { ActionIcon } from '@mantine/core';
import {
  IconArrowsMove,
  IconLasso,
  IconZoomIn,
  IconZoomOut,
  IconZoomReset,
  type Icon,
} from '@tabler/icons-react';
import type { ComponentProps, ReactElement } from 'react';
import { ZOOM_STEP } from './use-gestures.ts';

interface Props {
  isZoomed: boolean;
  onZoom(factor: number): void;
  onReset(): void;
  /** Absent where a drag always pans. */
  panning?: boolean;
  onPanning(panning: boolean): void;
  /** Absent where there are no points to select. */
  lassoing?: boolean;
  onLassoing(lassoing: boolean): void;
}

function Tool({
  label,
  icon: Picture,
  ...rest
}: { label: string; icon: Icon } & Pick<
  ComponentProps<'button'>,
  'onClick' | 'disabled' | 'aria-pressed'
>): ReactElement {
  return (
    <ActionIcon
      size={24}
      variant={rest['aria-pressed'] ? 'filled' : 'default'}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Picture size={16} />
    </ActionIcon>
  );
}

export function ZoomTools(props: Props): ReactElement {
  const { isZoomed, onZoom, onReset, panning, onPanning, lassoing, onLassoing } = props;
  return (
    <ActionIcon.Group className="figure-tools" data-zoomed={isZoomed || undefined}>
      {lassoing !== undefined && (
        <Tool
          label="Select with a lasso"
          icon={IconLasso}
          aria-pressed={lassoing}
          onClick={() => onLassoing(!lassoing)}
        />
      )}
      {isZoomed && panning !== undefined && (
        <Tool
          label="Drag to pan"
          icon={IconArrowsMove}
          aria-pressed={panning}
          onClick={() => onPanning(!panning)}
        />
      )}
      <Tool label="Zoom in" icon={IconZoomIn} onClick={() => onZoom(ZOOM_STEP)} />
      <Tool label="Zoom out" icon={IconZoomOut} disabled={!isZoomed} onClick={() => onZoom(1 / ZOOM_STEP)} />
      <Tool label="Reset zoom" icon={IconZoomReset} disabled={!isZoomed} onClick={onReset} />
    </ActionIcon.Group>
  );
}
