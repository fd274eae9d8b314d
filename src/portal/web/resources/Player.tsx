import { Anchor } from '@mantine/core';
import { useRef, type ReactNode } from 'react';
import { VIDEO_HOST, type Video } from '../../contract/videos.ts';
import { formatTime, recordingOf } from './recordings.ts';
import classes from './resources.module.css';

interface PlayerProps {
  video: Video;
  autoPlay: boolean;
  showsTranscript?: boolean;
}

function HostedPlayer({ video: { title, embedId }, autoPlay }: PlayerProps): ReactNode {
  return (
    <iframe
      className={classes.hosted}
      title={title}
      src={`${VIDEO_HOST.player}${encodeURIComponent(embedId)}?autoplay=${Number(autoPlay)}`}
      allow="autoplay; fullscreen; picture-in-picture"
      // The portal sends no referrer by default, and YouTube refuses to play without one.
      referrerPolicy="strict-origin"
    />
  );
}

function RecordingPlayer({ video: { id, title }, autoPlay, showsTranscript }: PlayerProps): ReactNode {
  const player = useRef<HTMLVideoElement>(null);
  const { video, poster, captions, transcript } = recordingOf(id);
  function goTo(seconds: number): void {
    if (!player.current) return;
    // At the very start of a caption, the one before it is still shown.
    player.current.currentTime = seconds + 0.05;
    player.current.scrollIntoView({ block: 'nearest' });
    player.current.focus();
  }
  return (
    <>
      {/* There is no sound, but browsers start only a muted video by themselves. */}
      <video
        ref={player}
        className={classes.recording}
        aria-label={title}
        src={video}
        poster={poster}
        preload="metadata"
        autoPlay={autoPlay}
        controls
        muted
        playsInline
      >
        <track kind="captions" src={captions} srcLang="en" label="English" default />
      </video>
      <details className={classes.transcript} open={showsTranscript}>
        <summary>Transcript</summary>
        <ol>
          {transcript.map(({ start, text }) => (
            <li key={start}>
              <Anchor
                component="button"
                aria-label={`Go to ${formatTime(start)}`}
                onClick={() => goTo(start)}
              >
                {formatTime(start)}
              </Anchor>
              {text}
            </li>
          ))}
        </ol>
      </details>
    </>
  );
}

/** The hosted video where there is one, and otherwise the recording with its transcript. */
export function Player(props: PlayerProps): ReactNode {
  return props.video.embedId ? <HostedPlayer {...props} /> : <RecordingPlayer {...props} />;
}
