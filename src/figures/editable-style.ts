import type { Figure, Series, Track } from '../analysis/results/figure.ts';
import { RUNNING_SCORE_LABELS } from './kinds/running-score.ts';
import { termsAxisLabel } from './kinds/terms.ts';
import { DEFAULT_FONT_SIZE } from './sheet.ts';

/** The fields of `FigureStyle` that apply to a figure, each with what holds when it is not set. */
export interface EditableStyle {
  title: string;
  fontSize: number;
  /** Absent where the figure has no such axis. */
  xLabel?: string;
  yLabel?: string;
  /** The axes whose minimum and maximum can be set; they are automatic otherwise. */
  ranges: ('x' | 'y')[];
  colours: Series[];
  /** The points that the figure labels by itself; absent where points have no labels. */
  labels?: string[];
}

type Particular = Omit<EditableStyle, 'title' | 'fontSize'>;

function categoryAxes(horizontal: boolean, category: string, value: string): Omit<Particular, 'colours'> {
  return horizontal
    ? { xLabel: value, yLabel: category, ranges: ['x'] }
    : { xLabel: category, yLabel: value, ranges: ['y'] };
}

const levelsOf = (tracks: Track[]): Series[] =>
  tracks.flatMap((track) => ('levels' in track ? track.levels : []));

function particular(figure: Figure): Particular {
  switch (figure.kind) {
    case 'scatter': {
      const { xLabel, yLabel, series, names, labelled = [] } = figure;
      return {
        xLabel,
        yLabel,
        ranges: ['x', 'y'],
        colours: series,
        labels: labelled.map((point) => names[point]),
      };
    }
    case 'grouped':
      return { ...categoryAxes(figure.mark === 'bar', '', figure.valueLabel), colours: figure.groups };
    case 'bars':
      return {
        ...categoryAxes(figure.horizontal, figure.categoryLabel, figure.valueLabel),
        colours: [...figure.series, ...(figure.line ? [figure.line] : [])],
      };
    case 'terms':
      return {
        ...categoryAxes(true, '', termsAxisLabel(figure)),
        colours: figure.mark === 'dot' ? [] : figure.series,
      };
    case 'running-score':
      return { ...RUNNING_SCORE_LABELS, ranges: ['y'], colours: [figure.line] };
    case 'curves': {
      const { xLabel, yLabel, categories, curves } = figure;
      return {
        xLabel,
        yLabel,
        ranges: categories ? ['y'] : ['x', 'y'],
        colours: curves.filter(({ faint }) => !faint),
      };
    }
    case 'forest':
      return { xLabel: figure.valueLabel, ranges: [], colours: [] };
    case 'shares':
      return { xLabel: figure.valueLabel, ranges: [], colours: figure.levels };
    case 'pie':
      return { ranges: [], colours: figure.slices };
    case 'heat-map':
      return { xLabel: '', yLabel: '', ranges: [], colours: levelsOf(figure.tracks) };
    case 'dendrogram':
      return { xLabel: '', yLabel: figure.heightLabel, ranges: [], colours: levelsOf(figure.tracks) };
    case 'overlap':
      return { ranges: [], colours: figure.sets };
  }
}

export function editableStyle(figure: Figure): EditableStyle {
  const fields = particular(figure);
  // Colours are kept by name, so a name that two tracks share is offered once.
  const colours = fields.colours
    .filter(({ name }, index, all) => all.findIndex((other) => other.name === name) === index)
    .map(({ name, colour }) => ({ name, colour }));
  return { title: figure.title, fontSize: DEFAULT_FONT_SIZE, ...fields, colours };
}
