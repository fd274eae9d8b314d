import { Stack, type ButtonProps } from '@mantine/core';
import { IconPlayerPlay } from '@tabler/icons-react';
import { lazy, Suspense, type ReactNode } from 'react';
import type { Video } from '../../contract/videos.ts';
import { DialogButton } from '../common/Dialog.tsx';
import { Loading } from '../common/states.tsx';

const Player = lazy(async () => ({ default: (await import('../resources/Player.tsx')).Player }));

/** The widest dialog in which the whole video, with its captions, fits the window's height. */
const WIDTH = 'clamp(320px, (90dvh - 130px) * 1.44 + 40px, 1320px)';

export function TourButton({
  video,
  label,
  ...button
}: ButtonProps & { video: Video; label: string }): ReactNode {
  return (
    <DialogButton
      label={label}
      title={video.title}
      size={WIDTH}
      button={{ leftSection: <IconPlayerPlay size={18} />, ...button }}
    >
      <Suspense fallback={<Loading height="460px" />}>
        <Stack gap="sm">
          <Player video={video} autoPlay />
        </Stack>
      </Suspense>
    </DialogButton>
  );
}
