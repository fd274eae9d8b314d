import type { AnyAnalysis, Input } from '../../base/analysis.ts';
import type { Compute } from '../../../common/compute.ts';
import type { Dataset, Study } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import type { Figure } from '../../results/figure.ts';
import { indexOfName } from '../../../study/lookup.ts';
import { annotateFigure, annotateOutput } from '../../prepare/annotate.ts';
import { prepareInput } from '../../prepare/prepare-input.ts';
import type { AnalysisRequest } from '../../base/request.ts';
import { resolveInput } from '../../base/resolve-input.ts';
import type { Output } from '../../results/result.ts';
import { listOf } from '../../../common/wording.ts';
import { joinReports, typeName, type TypeInput } from './data-types.ts';

/** The study's other types, or the one of them that a `data-type` parameter names. */
function otherDatasets({ definition }: AnyAnalysis, study: Study, { dataset, parameters }: Input): Dataset[] {
  const others = study.datasets.filter(({ dataType }) => dataType !== dataset.dataType);
  if (others.length === 0)
    refuse(
      `“${definition.name}” needs two types of data, and this project has one. Add a data file with another DataType tag, such as PROT, and import the folder again.`,
    );
  const key = Object.keys(definition.parameters).find(
    (key) => definition.parameters[key].type === 'data-type',
  );
  if (key === undefined) return others;
  const wanted = parameters[key] as string;
  const names = others.map((other) => typeName({ dataset: other }));
  const other = others[wanted === '' && others.length === 1 ? 0 : indexOfName(names, wanted)];
  return [other ?? refuse(`Choose the other data type (--${key}) from ${listOf(names)}.`)];
}

/** The request, resolved and prepared again for each of the other data types that it uses. */
export async function otherInputs(
  analysis: AnyAnalysis,
  study: Study,
  request: AnalysisRequest,
  first: Input,
  compute: Compute,
): Promise<Input[]> {
  const others: Input[] = [];
  for (const { dataType } of otherDatasets(analysis, study, first)) {
    const { scale, preparation } = request.otherTypes?.find((type) => type.dataType === dataType) ?? {};
    const own = { ...request, dataType, scale, preparation };
    const { input } = resolveInput(analysis.definition, study, own, first.library);
    others.push(await prepareInput(analysis, input, own, compute));
  }
  return others;
}

/** Says in the legend which type's values were filled in, or had a batch effect removed. */
export function annotateFigureOfTypes(figure: Figure, types: readonly TypeInput[]): Figure {
  // Its panels mark their own filled-in points.
  if (figure.kind === 'grouped') return figure;
  const added = types.flatMap((type) => {
    const { legend } = annotateFigure({ ...figure, legend: '' }, type as Input);
    return legend ? `${typeName(type)}:${legend}` : [];
  });
  return { ...figure, legend: [figure.legend, ...added].join(' ') };
}

/** Adds what the preparation did to each type, under the type's name. */
export function annotateTypes(output: Output, { definition }: AnyAnalysis, types: readonly Input[]): Output {
  const bare = { ...output, figures: [], notes: [], methods: '', references: [] };
  const reports = types.map((type) => annotateOutput(bare, definition, type));
  const { notes, methods, references } = joinReports(types, reports, output.methods);
  return {
    ...output,
    figures: output.figures.map((figure) => annotateFigureOfTypes(figure, types)),
    notes: [...notes, ...output.notes],
    methods,
    references: [...new Set([...references, ...output.references])],
  };
}
