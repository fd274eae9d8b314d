/** What the analyses of several data types share. */
import type { Input } from '../../base/analysis.ts';
import type { Compute } from '../../../common/compute.ts';
import type { Dataset } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import type { Parameter } from '../../base/parameters.ts';
import { analysedValues, type AnalysedValues } from '../../prepare/analysed-values.ts';
import type { Note, Output } from '../../results/result.ts';
import { listOf, plural } from '../../../common/wording.ts';

export const MULTI_DATA = { section: 'several-types', entitlement: 'multi-data' } as const;

export const WITH_TYPE = {
  type: 'data-type',
  label: 'Other data type',
  help: 'Its tag, such as PROT. Needed only where there are more than two types.',
} as const satisfies Parameter;

const FEWEST_SHARED = 3;

/** One data type, with its own scale, preparation and samples. */
export type TypeInput = Input<unknown>;
type Report = Pick<Output, 'notes' | 'methods' | 'references'>;

export function typeName({ dataset }: { dataset: Dataset }): string {
  return dataset.dataType || 'Untagged';
}

/** The chosen type, then the others: only one, for an analysis with a `data-type` parameter. */
export function allTypes(input: TypeInput): TypeInput[] {
  return [input, ...(input.others ?? [])];
}

export function sharedColumns(types: readonly TypeInput[]): number[] {
  const sets = types.map(({ columns }) => new Set(columns));
  const shared = types[0].columns.filter((column) => sets.every((set) => set.has(column)));
  if (shared.length < FEWEST_SHARED)
    refuse(
      `${listOf(types.map(typeName))} share ${plural(shared.length, 'sample')}, and this needs ${FEWEST_SHARED}. A sample must have the same Sample_ID in each data file.`,
    );
  return shared;
}

/** Names the samples that some types have, but not all. */
export function unsharedSamples(types: readonly TypeInput[], shared: readonly number[]): Report {
  const { ids } = types[0].samples;
  const used = new Set(shared);
  const lacking = [...new Set(types.flatMap(({ columns }) => columns))]
    .filter((column) => !used.has(column))
    .sort((a, b) => a - b)
    .map((column) => {
      const without = types.filter(({ columns }) => !columns.includes(column));
      return `${ids[column]} (no ${without.map(typeName).join(' or ')})`;
    });
  const describe = (most: number): string =>
    `${plural(lacking.length, 'sample lacks a type, and was', 'samples lack a type, and were')} left out: ${listOf(lacking, most)}.`;
  return lacking.length === 0
    ? { notes: [], methods: '', references: [] }
    : { notes: [{ level: 'info', text: describe(8) }], methods: describe(Infinity), references: [] };
}

export async function valuesOfTypes(
  types: readonly TypeInput[],
  compute: Compute,
): Promise<AnalysedValues[]> {
  const values: AnalysedValues[] = [];
  for (const type of types) values.push(await analysedValues(type, compute));
  return values;
}

/** Each type's notes under its name. One that holds for them all is said once. */
export function namedNotes(types: readonly TypeInput[], notes: readonly (readonly Note[])[]): Note[] {
  return notes.flatMap((own, index) =>
    own.flatMap((note) => {
      const isCommon = notes.every((other) => other.some(({ text }) => text === note.text));
      if (isCommon && index > 0) return [];
      const names = isCommon ? listOf(types.map(typeName), Infinity) : typeName(types[index]);
      return { ...note, text: `${names}: ${note.text}` };
    }),
  );
}

/** What was done to each type, under its name, and then to all together. */
export function joinReports(
  types: readonly TypeInput[],
  reports: readonly Report[],
  methods: string,
  together: Pick<Report, 'notes' | 'methods'> & Partial<Report> = { notes: [], methods: '' },
): Report {
  const named = (text: string, index: number): string => `${typeName(types[index])}: ${text}`;
  return {
    notes: [
      ...together.notes,
      ...namedNotes(
        types,
        reports.map(({ notes }) => notes),
      ),
    ],
    methods: [
      ...reports.flatMap((report, index) => (report.methods ? named(report.methods, index) : [])),
      methods,
      together.methods,
    ]
      .join(' ')
      .trim(),
    references: [...new Set([...reports, together].flatMap(({ references = [] }) => references))],
  };
}
