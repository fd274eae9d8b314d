/** What the Analysis section shows, and the run that follows each change of its options. */
import { create } from 'zustand';
import type { Definition } from '../../analysis/base/analysis.ts';
import { toReport, type ErrorReport } from '../../common/errors.ts';
import { currentGroup, currentGroups } from '../../study/groups/current.ts';
import { pickedIn } from '../../study/groups/picked.ts';
import { takesRoles, type ParameterValues, type SymbolSet } from '../../analysis/base/parameters.ts';
import type { ProjectView, ResultEntry } from '../../engine/view.ts';
import { call } from '../bridge/call.ts';
import { holdViews } from '../bridge/held-views.ts';
import { fetchDefinitions } from '../bridge/lookups.ts';
import { engineQuery, queryClient } from '../bridge/queries.ts';
import { currentProject, isOfCells, useView } from '../bridge/view.ts';
import { inform, warn } from '../common/notify.ts';
import { separateGroups } from '../groups/overlaps.ts';
import { withOtherType } from '../multi-data/type-names.ts';
import { visibleParameters } from '../options/choices.ts';
import type { Choices } from '../options/OptionsForm.tsx';
import { fetchShownFigures } from '../result/use-figure.ts';
import { dataTypeAmong, goTo, useNavigation } from '../shell/navigation.ts';
import type { Selection } from '../table/selection.ts';
import { questionOf } from '../../study/questions.ts';
import { hasFollowUp, soleFollowUp } from '../../study/follow-up.ts';
import { besideGroups, startingColumns } from './starting-columns.ts';

export interface Draft extends Choices {
  definition: Definition;
  dropShared?: boolean;
}

interface AnalysisState {
  /** With neither this nor a draft, the section offers the analyses. */
  resultId: string | null;
  /** Options that have no result yet: they are being run, or were refused. */
  draft: Draft | null;
  problem: ErrorReport | null;
  /** What is selected when the result comes on screen. */
  selection?: Selection;
}

/** A change runs at once. One that follows within this time waits as long, so a held key starts two runs, not ten. */
const SETTLE_MS = 120;

export const useAnalysis = create<AnalysisState>(() => ({ resultId: null, draft: null, problem: null }));
let run = new AbortController();
/** While one is under way, or waits. */
let lastRun: Promise<void> | undefined;
let lastChangeAt = -Infinity;
/** Counts the user's moves to another result or analysis. */
let visit = 0;

/** A run that is under way is left to finish, out of sight: it may have taken minutes. */
function show(resultId: string | null, selection?: Selection): void {
  run = new AbortController();
  lastRun = undefined;
  visit++;
  useAnalysis.setState({ resultId, draft: null, problem: null, selection });
}

/** Drops the options that have no result, and goes back to the result that they were changed from. */
export function dropDraft(): void {
  run.abort();
  show(useAnalysis.getState().resultId);
}

export function showLatestResult(): void {
  show(currentProject()?.results[0]?.id ?? null);
}

export function openResult(resultId: string | null, selection?: Selection): void {
  show(resultId, selection);
  goTo('analysis');
}

/** The project's name, if it is still in the open workspace. */
function nameOfProject(projectId: string | undefined): string | undefined {
  return useView.getState().view?.projects.find(({ id }) => id === projectId)?.name;
}

function announceResult(title: string, projectId: string | undefined): void {
  const project = projectId === currentProject()?.id ? undefined : nameOfProject(projectId);
  inform(`“${title}” is ready, among the results${project ? ` of the project “${project}”` : ''}.`);
}

/** Puts the question where the result was, since a notification or another dialog could not hold the answers. */
export function showQuestion(resultId: string, problem: ErrorReport): void {
  openResult(resultId);
  useAnalysis.setState({ problem });
}

export async function runAgain(resultId: string): Promise<void> {
  const projectId = currentProject()?.id;
  const updatedId = await call('analysis.rerun', { resultId }).catch((error: unknown) => {
    const problem = toReport(error);
    if (!questionOf(problem) || currentProject()?.id !== projectId) throw error;
    showQuestion(resultId, problem);
  });
  if (!updatedId) return;
  if (currentProject()?.id === projectId) openResult(updatedId);
  else announceResult((await call('result.outline', { resultId: updatedId })).title, projectId);
}

export function chooseAnalysis(): void {
  openResult(null);
}

async function compute(draft: Draft, signal: AbortSignal, startedIn: number): Promise<void> {
  // The user moved on before it began, perhaps to a project that it was not meant for.
  if (visit !== startedIn) return;
  const projectId = currentProject()?.id;
  const { definition, dataType, dropShared } = draft;
  const all = currentProject()?.configuration.groups ?? [];
  const groups = currentGroups(draft.groups, all);
  // Dropping a group that was removed would widen the analysis to all cells, unasked.
  const within = draft.within && (currentGroup(draft.within, all) ?? draft.within);
  const visible = visibleParameters(definition, draft.parameters, groups);
  const parameters = withOtherType(definition, visible, currentProject()?.datasets ?? [], dataType);
  const revises = useAnalysis.getState().resultId ?? undefined;
  const showViews = holdViews(signal);
  try {
    const resultId = await call(
      'analysis.run',
      { analysis: definition.id, dataType, groups, within, dropShared, parameters, revises },
      signal,
    );
    // A run that ended before it heard of a newer draft has left a result, which that draft must replace.
    if (resultId !== useAnalysis.getState().resultId) {
      showViews();
      if (visit === startedIn) useAnalysis.setState({ resultId });
    }
    // The form goes from the draft to the result's own options, and must not show the older ones in between.
    const [outline, showFigures] = await Promise.all([
      call('result.outline', { resultId }, signal),
      fetchShownFigures(revises, resultId, signal),
    ]);
    showViews();
    if (signal.aborted) return;
    if (visit !== startedIn) return announceResult(outline.title, projectId);
    queryClient.setQueryData(engineQuery('result.outline', { resultId }).queryKey, outline);
    showFigures(outline.outputId);
    useAnalysis.setState({ draft: null });
  } catch (error) {
    showViews();
    if (signal.aborted) return;
    const problem = toReport(error);
    if (visit === startedIn) useAnalysis.setState({ problem });
    else if (problem.code !== 'cancelled') warn(problem.message, `${definition.name} gave no result`);
  }
}

/** Runs the draft on the groups as they are now. An unsaved result that is on screen is replaced. */
export function runDraft(draft: Draft): Promise<void> {
  run.abort();
  const { signal } = (run = new AbortController());
  useAnalysis.setState({ draft, problem: null });
  const startedIn = visit;
  const isInBurst = performance.now() - lastChangeAt < SETTLE_MS;
  lastChangeAt = performance.now();
  const settled = isInBurst && new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const start = (): Promise<void> => compute(draft, signal, startedIn);
  // Started before this event ends, the engine works while the form is drawn.
  const own = (lastRun || settled ? Promise.all([lastRun, settled]).then(start) : start()).finally(() => {
    if (lastRun === own) lastRun = undefined;
  });
  return (lastRun = own);
}

function startingGroups(
  { groups: { min, max }, takesSummaries }: Definition,
  project: ProjectView,
  within?: Draft['within'],
): Draft['groups'] {
  const { configuration } = project;
  // What was picked in one figure is no reason to leave the rest out of the next, nor a condition within a cluster.
  const groups = configuration.groups.filter((group) => (min > 0 && !within) || pickedIn(group).length === 0);
  // In a table of means, each group is one row.
  const areMeans = takesSummaries && separateGroups(project, 2).length === 0;
  return separateGroups(
    { ...project, configuration: { ...configuration, groups } },
    min > 0 && !areMeans ? 2 : 1,
  ).slice(0, max);
}

export function linkedSet({ id: resultId, name }: ResultEntry): SymbolSet {
  return { name, symbols: [], source: { resultId, direction: 'both' } };
}

/** An analysis of one result's genes starts from the latest result with hits. A ranking does not: a result has samples, and so a truer test. */
function startingSets({ parameters }: Definition, { results }: ProjectView): ParameterValues {
  return Object.fromEntries(
    Object.entries(parameters).flatMap(([key, parameter]) => {
      const takesHits = parameter.type === 'sets' && parameter.takes === 'hits';
      const source = takesHits && results.find(({ hits }) => hits !== 'none');
      return source ? [[key, [linkedSet(source)]]] : [];
    }),
  );
}

export async function startAnalysis(id: string, given: Partial<Choices> = {}): Promise<void> {
  const definitions = await fetchDefinitions();
  const definition = definitions.find((candidate) => candidate.id === id);
  const project = currentProject();
  if (!definition || !project) return;
  const groups = given.groups ?? startingGroups(definition, project, given.within);
  const details =
    (takesRoles(definition.parameters) || id === 'table-one') && (await call('project.details', {}));
  openResult(null);
  await runDraft({
    definition,
    dataType: dataTypeAmong(project.datasets, given.dataType ?? useNavigation.getState().dataType),
    groups,
    within: given.within,
    parameters: {
      ...(details &&
        startingColumns(definition, definitions, project, besideGroups(details.attributes, groups))),
      ...project.configuration.options[definition.id],
      ...startingSets(definition, project),
      ...given.parameters,
    },
  });
}

/** The first look at a new project: two groups are compared, more go through an ANOVA, cells are clustered, Ct values give fold changes, and follow-up gives curves. */
export async function compareFirstGroups(): Promise<void> {
  const project = currentProject();
  if (project?.datasets[0]?.hasReferenceGene) return startAnalysis('qpcr');
  if (project?.isSheet) {
    // A test of the columns one by one would take a censored time for a measurement.
    const { attributes } = await call('project.details', {});
    if (soleFollowUp(besideGroups(attributes, project.configuration.groups)))
      return startAnalysis('survival');
    if (hasFollowUp(attributes)) return startAnalysis('table-one');
  }
  const test = project && separateGroups(project, 2).length > 2 ? 'anova' : 'compare';
  await startAnalysis(project && isOfCells(project) ? 'cells' : test);
}
