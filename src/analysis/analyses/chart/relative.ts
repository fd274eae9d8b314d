import { createMatrix, rowOf, type Matrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import type { Group } from '../../../study/groups/group.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import type { Note } from '../../results/result.ts';
import { searchSymbols } from '../../../common/search.ts';
import { mean, presentValues } from '../../stats/descriptives.ts';
import { samplesBySubject } from '../../shared/two-groups/plan.ts';
import { listOf, plural } from '../../../common/wording.ts';
import type { Measured, Plotted } from './plotted.ts';

interface Reference {
  /** For an axis, such as "Control" or "own baseline". */
  name: string;
  /** For a sentence. */
  description: string;
  /** What each of a symbol's values is set against, on the same scale. */
  of(values: Float64Array): (sample: number) => number;
}

export function referenceIndex({ groups, parameters }: Pick<Measured, 'groups' | 'parameters'>): number {
  return Math.max(
    0,
    groups.findIndex(({ name }) => name === parameters.reference),
  );
}

/** The group's samples by their subject; those with none are skipped. */
export function bySubject({ samples, subject }: Measured, group: Group): Map<string, number> {
  const subjects = attributeNamed(samples, subject).values;
  const members = group.members.filter((sample) => subjects[sample] !== '');
  return samplesBySubject({ ...group, members }, subjects, samples.ids, subject);
}

function referenceGroup(chart: Measured): Group {
  return (
    chart.groups[referenceIndex(chart)] ??
    refuse(
      'Relative values need a reference group. Choose groups, or make the values relative to reference symbols.',
    )
  );
}

function groupMean(chart: Measured): Reference {
  const { name, members } = referenceGroup(chart);
  return {
    name,
    description: `the symbol’s ${chart.isLogged ? 'geometric ' : ''}mean in ${name}`,
    of(values) {
      const centre = mean(presentValues(values, members));
      return () => centre;
    },
  };
}

function ownBaseline(chart: Measured): Reference {
  const group = referenceGroup(chart);
  const baselines = bySubject(chart, group);
  const baselineOf = attributeNamed(chart.samples, chart.subject).values.map(
    (subject) => baselines.get(subject) ?? -1,
  );
  if (baselineOf.every((baseline, sample) => baseline < 0 || baseline === sample))
    refuse(
      `No subject has a sample both in “${group.name}” and outside it, so there is no baseline to set against. Give the samples of one person or animal the same ${chart.subject}, or make the values relative to the group.`,
    );
  return {
    name: 'own baseline',
    description: `the same subject’s value in ${group.name}`,
    of: (values) => (sample) => (baselineOf[sample] < 0 ? NaN : values[baselineOf[sample]]),
  };
}

type MatrixOf = (rows: readonly number[]) => Matrix;

function referenceSymbols(
  { parameters, columns, isLogged }: Measured,
  symbols: string[],
  matrixOf: MatrixOf,
): Reference {
  const { rows, notFound } = searchSymbols(symbols, parameters.referenceSymbols);
  // Carrying on with fewer references than were asked for would change every value.
  if (notFound.length > 0)
    refuse(`The data has no ${listOf(notFound)} to use as a reference. Correct the reference symbols.`);
  if (rows.length === 0)
    refuse('Name the reference symbols, such as a housekeeping gene.', ['referenceSymbols']);
  const matrix = matrixOf(rows);
  const centres = columns.map((sample) => {
    const values = rows.map((_, row) => rowOf(matrix, row)[sample]);
    if (isLogged || rows.length === 1) return mean(values);
    return 2 ** mean(values.map((value) => (value > 0 ? Math.log2(value) : NaN)));
  });
  const names = rows.map((row) => symbols[row]);
  return {
    name: rows.length <= 2 ? listOf(names) : `${plural(rows.length, 'reference symbol')}`,
    description: `${rows.length > 1 ? 'the geometric mean of ' : ''}${listOf(names, 20)} in the same sample`,
    of: () => (sample) => centres[sample],
  };
}

const FORMS = {
  ratio: { label: 'Ratio to', ofRatio: (ratio: number) => ratio },
  percent: { label: 'Percent of', ofRatio: (ratio: number) => 100 * ratio },
  'log2-ratio': { label: 'Log2 ratio to', ofRatio: (ratio: number) => (ratio > 0 ? Math.log2(ratio) : NaN) },
};

/** Log2 values are subtracted where linear ones are divided. `matrixOf` reads rows of `symbols`, the whole data's. */
export function relativeValues(
  chart: Measured,
  symbols: string[],
  matrixOf: MatrixOf,
): Pick<Plotted, 'values' | 'tested' | 'valueLabel' | 'unit' | 'unloggedLabel' | 'methods' | 'notes'> {
  const { measured, isLogged, parameters } = chart;
  const { relativeTo } = parameters;
  const reference =
    relativeTo === 'symbols'
      ? referenceSymbols(chart, symbols, matrixOf)
      : (relativeTo === 'group' ? groupMean : ownBaseline)(chart);
  const form = FORMS[parameters.values === 'absolute' ? 'ratio' : parameters.values];
  const [normalised, drawn] = [0, 1].map(() => createMatrix(measured.rows, measured.columns));
  const lostIn = new Set<number>();
  let lost = 0;
  for (let row = 0; row < measured.rows; row++) {
    const [values, ratios, shown] = [measured, normalised, drawn].map((matrix) => rowOf(matrix, row));
    const against = reference.of(values);
    for (let sample = 0; sample < values.length; sample++) {
      const base = against(sample);
      const ratio = isLogged ? values[sample] - base : base > 0 ? values[sample] / base : NaN;
      ratios[sample] = ratio;
      shown[sample] =
        isLogged && parameters.values === 'log2-ratio' ? ratio : form.ofRatio(isLogged ? 2 ** ratio : ratio);
      if (Number.isFinite(shown[sample]) || Number.isNaN(values[sample])) continue;
      shown[sample] = NaN;
      lostIn.add(sample);
      lost++;
    }
  }
  const ids = [...lostIn].map((sample) => chart.samples.ids[sample]);
  const causes = isLogged
    ? 'the reference is missing'
    : `the reference is missing or not above 0${parameters.values === 'log2-ratio' ? ', or the value is not above 0' : ''}`;
  const loss = `${plural(lost, 'value has', 'values have')} no relative value, because ${causes}`;
  const notes: Note[] = lost > 0 ? [{ level: 'warning', text: `${loss}: in ${listOf(ids)}.` }] : [];
  return {
    values: drawn,
    tested: relativeTo === 'group' ? measured : normalised,
    valueLabel: `${form.label} ${reference.name}`,
    unit: `${form.label.toLowerCase()} ${reference.name}`,
    unloggedLabel: `${FORMS.ratio.label} ${reference.name}`,
    methods: `Each value is shown as a ${form.label.toLowerCase()} ${reference.description}.${lost > 0 ? ` ${loss}.` : ''}`,
    notes,
  };
}
