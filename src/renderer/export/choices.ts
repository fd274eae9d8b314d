import { create } from 'zustand';
import {
  DPI,
  MM_PER_INCH,
  SIDE_MM,
  type FigureFormat,
  type FigureSettings,
} from '../../analysis/results/figure-files.ts';
import { formatCount } from '../../common/wording.ts';

export const MM_PER_UNIT = { mm: 1, in: MM_PER_INCH };

interface Choices {
  format: FigureFormat;
  unit: keyof typeof MM_PER_UNIT;
  /** Null while the field is empty. */
  dpi: number | null;
  transparent: boolean;
}

/** A journal asks the same of every figure, so these last from one export to the next. */
export const useChoices = create<Choices>(() => ({
  format: 'pdf',
  unit: 'mm',
  dpi: DPI.usual,
  transparent: false,
}));

export type Size = Pick<FigureSettings, 'widthMm' | 'heightMm'>;

export function inUnit(mm: number, unit: Choices['unit']): number {
  return Number((mm / MM_PER_UNIT[unit]).toFixed(2));
}

export function sideProblem(mm: number | undefined, unit: Choices['unit']): string | undefined {
  if (mm === undefined || (mm >= SIDE_MM.min && mm <= SIDE_MM.max)) return undefined;
  // Rounded inwards, so that both ends are allowed.
  const least = Math.ceil(10 * inUnit(SIDE_MM.min, unit)) / 10;
  return `From ${least} to ${formatCount(Math.floor(inUnit(SIDE_MM.max, unit)))}.`;
}

export function dpiProblem(dpi: number | null): string | undefined {
  if (dpi !== null && Number.isInteger(dpi) && dpi >= DPI.min && dpi <= DPI.max) return undefined;
  return `A whole number from ${DPI.min} to ${formatCount(DPI.max)}.`;
}

/** Undefined while a field is wrong. */
export function useSettings(size: Size, mayBeTransparent: boolean): FigureSettings | undefined {
  const { dpi, unit, transparent } = useChoices();
  if (dpi === null || dpiProblem(dpi) || sideProblem(size.widthMm, unit) || sideProblem(size.heightMm, unit))
    return undefined;
  return { ...size, dpi, transparent: transparent && mayBeTransparent };
}
