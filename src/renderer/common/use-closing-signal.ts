import { useEffect, useRef } from 'react';

/** Gives a signal for a call, which cancels it when the dialog closes. */
export function useClosingSignal(): () => AbortSignal {
  const controller = useRef<AbortController>(undefined);
  useEffect(() => () => controller.current?.abort(), []);
  return () => (controller.current ??= new AbortController()).signal;
}
