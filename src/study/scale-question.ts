/** The question that is asked where values allow more than one scale. */
import type { Scale } from './dataset.ts';
import { chosenFor } from './lookup.ts';
import { ask, type Question } from './questions.ts';

export interface ScaleDoubt {
  /** The likeliest first. */
  readings: Scale[];
  examples: string[];
}

interface Detected {
  dataType: string;
  scaleDoubt?: ScaleDoubt;
}

const ANSWERS: Record<Scale, string> = {
  linear: 'Plain measurements',
  log2: 'Log2 values',
  counts: 'Counts of sequencing reads',
  ct: 'Ct values: lower is more',
};

export function scaleQuestion(
  dataType: string,
  { readings, examples }: ScaleDoubt,
): Question & { message: string } {
  return {
    message: `What are the ${dataType ? `${dataType} ` : ''}values? The numbers alone do not show it, and every fold change depends on it.`,
    code: 'scale',
    place: {},
    examples,
    choices: readings.map((scale, index) => ({
      label: ANSWERS[scale],
      action: { scales: { [dataType]: scale } },
      ...(index === 0 && { isLikely: true }),
    })),
  };
}

export function askAboutScales(detected: readonly Detected[], chosen: Record<string, Scale>): void {
  for (const { dataType, scaleDoubt } of detected) {
    if (!scaleDoubt || chosenFor(chosen, dataType)) continue;
    const { message, ...question } = scaleQuestion(dataType, scaleDoubt);
    ask(message, question);
  }
}
