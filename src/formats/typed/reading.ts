import type { Samples } from '../../study/dataset.ts';
import type { SheetChange } from './change.ts';

export interface SheetQuestion {
  code: 'same-subjects' | 'decimal-mark' | 'first-row';
  message: string;
  choices: { label: string; change: SheetChange; isLikely?: boolean }[];
}

export interface CellProblem {
  row: number;
  column: number;
  /** With the remedy. */
  message: string;
}

export interface ColumnUse {
  as: 'labels' | 'x' | 'values' | 'variable' | 'aside' | 'empty';
  /** Of its group, or of the variable that it is. */
  name: string;
  /** No heading gives its group a name, so Stars did. */
  isUnnamed?: true;
}

/** How a typed sheet is understood. Rows and columns are positions in it. */
export interface SheetReading {
  samples: Samples;
  /** Per sample: its row, and its column where it is one cell. */
  origins: { row: number; column?: number }[];
  uses: ColumnUse[];
  /** By row: the word for which it is left out. */
  summaries: Map<number, string>;
  /** The names of the study's columns that the layout makes. */
  made: { group?: string; subject?: string; x?: string; measurement?: string };
  sameSubjects: boolean;
  problems: CellProblem[];
  question?: SheetQuestion;
}

/** Gives each name that comes again a number: "Weight", "Weight (2)". */
export function distinctNames(): (name: string) => string {
  const counts = new Map<string, number>();
  return function distinct(name): string {
    const count = (counts.get(name.toLowerCase()) ?? 0) + 1;
    counts.set(name.toLowerCase(), count);
    return count === 1 ? name : distinct(`${name} (${count})`);
  };
}
