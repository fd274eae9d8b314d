import { readsNoValues, type AnyAnalysis, type Definition, type Input } from '../base/analysis.ts';
import { ANALYSES } from './index.ts';
import type { Compute } from '../../common/compute.ts';
import type { Study } from '../../study/dataset.ts';
import { checkDesign, SOUND_DESIGN, treatmentOf } from '../shared/design/check-design.ts';
import { refuse } from '../../common/errors.ts';
import { withGeneNames } from '../base/genes/name-output.ts';
import type { Library } from '../base/genes/pack.ts';
import { askAboutColumns, describeSubstitutions } from '../base/column-doubts.ts';
import { numericColumnsUsed } from '../base/columns-used.ts';
import { withMeasurementsOnly } from '../base/sheet-measurements.ts';
import { namingSubgroup } from '../results/subgroup.ts';
import { constraintsOf } from '../../study/groups/group.ts';
import { describeAbsent, differByPicking, findPicked, pickedIn } from '../../study/groups/picked.ts';
import { annotateTypes, otherInputs } from '../shared/multi-data/other-types.ts';
import { namedNotes } from '../shared/multi-data/data-types.ts';
import { annotateOutput } from '../prepare/annotate.ts';
import { prepareInput, removedSymbols } from '../prepare/prepare-input.ts';
import { groupsBehind, type AnalysisRequest } from '../base/request.ts';
import { resolveInput, type ResolvedInput } from '../base/resolve-input.ts';
import { withChangesAmong } from '../results/approach.ts';
import { hasP, type Note, type Output } from '../results/result.ts';
import { unmatchedTerms } from '../../common/search.ts';
import { formatCount, joinSentences, listOf, plural } from '../../common/wording.ts';
import { describeDesign } from '../../study/design-sentence.ts';
import { outputOfSheet } from '../shared/sheet/output.ts';
import { askAboutRowsOfMeans } from '../shared/sheet/rows-of-means.ts';
import { summariesIn } from '../shared/sheet/summaries.ts';
import { areZScores } from '../../study/z-scores.ts';
import { inZScores } from '../results/z-scores.ts';
import { attributeNamed } from '../../study/lookup.ts';

export function analysisNamed(id: string): AnyAnalysis {
  const ids = ANALYSES.map(({ definition }) => definition.id);
  return (
    ANALYSES[ids.indexOf(id)] ?? refuse(`There is no analysis “${id}”. The analyses are ${listOf(ids, 50)}.`)
  );
}

/** Beyond this many, as with cells, the methods count the samples by reason and do not name them. */
const MOST_NAMED = 100;

function describeLeftOut(leftOut: ResolvedInput['leftOut'], most: number): string {
  const items =
    leftOut.length > MOST_NAMED
      ? [...Map.groupBy(leftOut, ({ reason }) => reason)].map(
          ([reason, { length }]) => `${formatCount(length)} (${reason})`,
        )
      : leftOut.map(({ sample, reason }) => `${sample} (${reason})`);
  return `${plural(leftOut.length, 'sample was', 'samples were')} left out: ${listOf(items, most)}.`;
}

/** The notes that hold for any analysis, so that none has to remember them. */
function commonNotes(
  analysis: AnyAnalysis,
  request: AnalysisRequest,
  resolved: ResolvedInput,
  output: Output,
): Note[] {
  const { input } = resolved;
  const notes: Note[] = [];
  for (const [key, parameter] of Object.entries(analysis.definition.parameters)) {
    const query = input.parameters[key];
    if (parameter.type !== 'symbols' || query === '*' || typeof query !== 'string') continue;
    const notFound = unmatchedTerms((input.prepared?.raw ?? input.dataset).symbols, query);
    const removed = removedSymbols(input, query);
    if (removed.length > 0)
      notes.push({ level: 'warning', text: `Filtered out by the preparation: ${listOf(removed, 20)}.` });
    if (notFound.length > 0)
      notes.push({ level: 'warning', text: `Not found in the data: ${listOf(notFound, 20)}.` });
  }
  const defining = request.groups
    .flatMap(constraintsOf)
    .flatMap((constraint) => (constraint.kind === 'symbol' ? [constraint.symbol] : []))
    .filter((symbol) => !input.dataset.ofColumns || input.dataset.symbols.includes(symbol));
  const tests = output.tables.some(hasP);
  if (defining.length > 0 && tests) {
    notes.push({
      level: 'warning',
      text: `The groups were defined by ${listOf([...new Set(defining)])}, so a difference there holds by construction: its p-value is no evidence.`,
    });
  }
  if (tests && analysis.definition.groups.min > 0 && differByPicking(request.groups))
    notes.push({
      level: 'warning',
      text: 'The groups were picked from a figure or from clusters. Where that rested on these values, they differ by construction, and the p-values are no evidence that the groups are real.',
    });
  for (const group of groupsBehind(request))
    for (const picked of pickedIn(group)) {
      const { absent } = findPicked(picked, input.samples);
      if (absent.length > 0)
        notes.push({ level: 'warning', text: `Group “${group.name}”: ${describeAbsent(picked, absent)}` });
    }
  return notes;
}

/** Names the group that the request keeps within, and any chosen groups that only say who takes part. */
function namingSubgroups(
  output: Output,
  { groups: rules }: Definition,
  request: AnalysisRequest,
  { input, leftOut }: ResolvedInput,
): Output {
  const { groups, within } = request;
  const noun = input.dataset.sparse ? 'cells' : input.dataset.ofColumns ? 'rows' : 'samples';
  const isPooled = groups.length === 1 || Boolean(rules.pooledBy && input.parameters[rules.pooledBy]);
  const isEveryone = input.columns.length + leftOut.length >= input.samples.ids.length;
  const hasRest = rules.withRestWhen && input.parameters[rules.withRestWhen.key] === rules.withRestWhen.value;
  const named = namingSubgroup(output, isPooled && !isEveryone && !hasRest ? groups : [], noun);
  return namingSubgroup(named, within ? [within] : [], noun);
}

/** Cells, lists of symbols and tables of means have no design. */
function designSentence(
  definition: Definition,
  { samples }: Study,
  { design }: AnalysisRequest,
  input: Input,
): Pick<Output, 'design'> {
  return design &&
    !input.dataset.sparse &&
    !readsNoValues(definition, input.parameters) &&
    !summariesIn(input)
    ? { design: describeDesign(samples, design, input.columns) }
    : {};
}

export function hasZScores({ prepared, dataset, others }: Input): boolean {
  const { scale, matrix } = prepared?.raw ?? dataset;
  return scale === 'log2' && !others && areZScores(matrix);
}

/** What the analysis runs on: the request resolved, and its preparation steps done. */
export async function preparedInput(
  analysis: AnyAnalysis,
  study: Study,
  request: AnalysisRequest,
  compute: Compute,
  library?: Library,
): Promise<ResolvedInput> {
  const { input: whole, leftOut } = resolveInput(analysis.definition, study, request, library);
  const { input, setAside } = withMeasurementsOnly(analysis, whole, request);
  const columns = numericColumnsUsed(analysis, input, request);
  askAboutColumns(analysis.definition, input, columns);
  // The times of a course are plainly no measurement.
  const unexplained = setAside.filter((name) => attributeNamed(input.samples, name).role !== 'visit');
  const remarks = [
    ...columns.flatMap((column) => describeSubstitutions(column, input.columns)),
    ...(unexplained.length > 0
      ? [
          `Not taken as measurements, since they define the groups, label the rows or are in the model: ${listOf(unexplained, Infinity)}.`,
        ]
      : []),
  ];
  const prepared = await prepareInput(analysis, input, request, compute);
  if (analysis.definition.entitlement !== 'multi-data') return { input: prepared, leftOut, remarks };
  const others = await otherInputs(analysis, study, request, input, compute);
  const used = new Set(others.flatMap(({ columns }) => columns.map((column) => study.samples.ids[column])));
  return {
    input: { ...prepared, others },
    leftOut: leftOut.filter(({ sample }) => !used.has(sample)),
    remarks,
  };
}

export async function runAnalysis(
  study: Study,
  request: AnalysisRequest,
  compute: Compute,
  library?: Library,
): Promise<Output> {
  const analysis = analysisNamed(request.analysis);
  const resolved = await preparedInput(analysis, study, request, compute, library);
  const { input, leftOut, remarks = [] } = resolved;
  const { definition } = analysis;
  const own = await outputOfSheet(await analysis.run(input, compute), analysis, input, compute);
  if (!analysis.readsOnlyVariables && own.tables.some(hasP)) askAboutRowsOfMeans(input);
  const bare = namingSubgroups(own, definition, request, resolved);
  const computed = input.others
    ? annotateTypes(bare, analysis, [input, ...input.others])
    : annotateOutput(bare, definition, input);
  const named = withGeneNames(computed, input.prepared?.raw ?? input.dataset, input.library);
  const output = hasZScores(input) && !readsNoValues(definition, input.parameters) ? inZScores(named) : named;
  const checksDesign = analysis.checksDesign ?? (definition.section === 'compare' && !summariesIn(input));
  const types = [input, ...(input.others ?? [])];
  const treatment = treatmentOf(input, output);
  const findings = checksDesign
    ? types.map((type) =>
        checkDesign(
          { ...type, parameters: { ...type.parameters, ...output.resolved } },
          request.groups,
          treatment,
        ),
      )
    : [];
  const designNotes = input.others ? namedNotes(types, findings) : findings.flat();
  const isSound = analysis.checksDesign && designNotes.length === 0 && input.groups.length > 1;
  return {
    ...designSentence(definition, study, request, input),
    ...output,
    ...(output.approach && { approach: withChangesAmong(output.approach, definition.parameters) }),
    notes: [
      ...(isSound ? [SOUND_DESIGN] : []),
      ...(leftOut.length > 0 ? [{ level: 'info' as const, text: describeLeftOut(leftOut, 8) }] : []),
      ...output.notes,
      ...designNotes,
      ...remarks.map((text) => ({ level: 'info' as const, text })),
      ...commonNotes(analysis, request, resolved, output),
    ],
    methods: joinSentences(
      output.methods,
      ...remarks,
      leftOut.length > 0 && describeLeftOut(leftOut, Infinity),
    ),
  };
}
