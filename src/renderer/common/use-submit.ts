import { useState } from 'react';
import { toReport } from '../../common/errors.ts';

export interface Submission {
  isBusy: boolean;
  problem: string | null;
  submit(work: () => Promise<unknown>): void;
}

/** For a dialog that stays open, with what was typed, when the engine refuses. */
export function useSubmit(onDone: () => void): Submission {
  const [state, setState] = useState<Omit<Submission, 'submit'>>({ isBusy: false, problem: null });
  return {
    ...state,
    submit(work) {
      if (state.isBusy) return;
      setState({ isBusy: true, problem: null });
      work().then(
        () => {
          setState({ isBusy: false, problem: null });
          onDone();
        },
        (error: unknown) => {
          const { code, message } = toReport(error);
          setState({ isBusy: false, problem: code === 'cancelled' ? null : message });
        },
      );
    },
  };
}
