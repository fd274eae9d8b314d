import type { ColumnDefinition } from '../../results/result.ts';

type Bounds<Key extends string> = readonly [
  ColumnDefinition & { key: `${Key}_lower`; kind: 'number' },
  ColumnDefinition & { key: `${Key}_upper`; kind: 'number' },
];

/** The two ends of an estimate's 95% confidence interval. */
export function intervalColumns<const Key extends string>(
  key: Key,
  label: string,
  hidden: boolean,
): Bounds<Key> {
  return [
    { key: `${key}_lower`, kind: 'number', label: `${label}, 95% low`, hidden },
    { key: `${key}_upper`, kind: 'number', label: `${label}, 95% high`, hidden },
  ];
}

export const TEST_COLUMNS = [
  { key: 'test', kind: 'text', label: 'Test' },
  {
    key: 'statistic',
    kind: 'number',
    label: 'Statistic',
    help: 't, Mann-Whitney’s W or the signed-rank V.',
    hidden: true,
  },
  { key: 'p', kind: 'p', label: 'p' },
  { key: 'p_adj', kind: 'p', label: 'Adjusted p', help: 'p after the correction for many tests.' },
] as const satisfies ColumnDefinition[];

export const CLOSING_COLUMNS = [
  { key: 'df', kind: 'number', label: 'Degrees of freedom', hidden: true },
  {
    key: 'reason',
    kind: 'text',
    label: 'Remark',
    help: 'Why a symbol was not tested, or why its test needs care.',
  },
] as const satisfies ColumnDefinition[];

export const COLUMNS = [
  { key: 'symbol', kind: 'symbol', label: 'Symbol' },
  { key: 'n_a', kind: 'integer', label: 'n', help: 'Values used; if paired, whole pairs.' },
  { key: 'n_b', kind: 'integer', label: 'n', help: 'Values used; if paired, whole pairs.' },
  { key: 'mean_a', kind: 'number', label: 'Mean' },
  { key: 'mean_b', kind: 'number', label: 'Mean' },
  {
    key: 'log2_fc',
    prominent: true,
    kind: 'number',
    label: 'Log2 fold change',
    help: '1 is twice as high in the second group, and −1 half as high.',
  },
  ...TEST_COLUMNS,
  ...intervalColumns('log2_fc', 'Log2 fold change', false),
  {
    key: 'difference',
    kind: 'number',
    label: 'Difference',
    help: 'The second group’s mean less the first’s, in the units that were tested.',
    hidden: true,
  },
  ...intervalColumns('difference', 'Difference', true),
  {
    key: 'hedges_g',
    kind: 'number',
    label: 'Hedges’ g',
    help: 'The difference in standard deviations, not adjusted for a covariate. About 0.2 is small and 0.8 large.',
  },
  ...intervalColumns('hedges_g', 'Hedges’ g', true),
  { key: 'sd_a', kind: 'number', label: 'SD', help: 'In the units that were tested.', hidden: true },
  { key: 'sd_b', kind: 'number', label: 'SD', help: 'In the units that were tested.', hidden: true },
  ...CLOSING_COLUMNS,
] as const satisfies ColumnDefinition[];

/** The keys of the numbers that kernels compute for each symbol. */
export type NumberKey<Columns extends readonly ColumnDefinition[]> = Exclude<
  Extract<Columns[number], { kind: 'integer' | 'number' | 'p' }>['key'],
  'p_adj'
>;

export type Numbers = Record<NumberKey<typeof COLUMNS>, Float64Array>;
