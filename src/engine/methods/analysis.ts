import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { ANALYSES } from '../../analysis/analyses/index.ts';
import { defaultOf, type ParameterValues } from '../../analysis/base/parameters.ts';
import { analysisNamed } from '../../analysis/analyses/run-analysis.ts';
import { replaceById, type Project, type ResultRecord } from '../../workspace/document.ts';
import { requestSchema } from '../../workspace/schemas.ts';
import { presentChoices, revisedParameters } from '../editing/follow-names.ts';
import { defineMethod, noInput } from '../method.ts';
import { otherTypesOf, stepsFor } from '../preparation.ts';
import { computeRevision } from '../results/carried-names.ts';
import { mayReplace, withResult } from '../results/recent.ts';
import type { Session } from '../session.ts';
import { askAboutDesign, designOfRequest } from '../design.ts';
import type { AnalysisRequest } from '../../analysis/base/request.ts';
import { askAboutScales } from '../../study/scale-question.ts';
import { datasetOfType } from '../../study/lookup.ts';

/** The analysis's form starts from these next time. Sets of symbols, names of clusters and marking belong to one result, and stay out. */
function withOptions(session: Session, { projectId, request }: ResultRecord): Project[] {
  const { projects } = session.workspace.document;
  const configuration = projects.find(({ id }) => id === projectId)?.configuration;
  if (!configuration) return [...projects];
  const { parameters, groups } = analysisNamed(request.analysis).definition;
  const isLasting = (key: string): boolean =>
    parameters[key].type !== 'cluster-names' &&
    !parameters[key].forOneResult &&
    key !== groups.withRestWhen?.key;
  const changed: ParameterValues = Object.fromEntries(
    Object.entries(request.parameters).filter(
      ([key, value]) => !Array.isArray(value) && isLasting(key) && value !== defaultOf(parameters[key]),
    ),
  );
  const others = Object.entries(configuration.options).filter(([id]) => id !== request.analysis);
  const options = Object.fromEntries(
    Object.keys(changed).length > 0 ? [...others, [request.analysis, changed]] : others,
  );
  return replaceById(projects, projectId, { configuration: { ...configuration, options } });
}

/** A title or axis label written for other groups or symbols would be false, so then only the look carries over. */
function stylesCarriedOver(earlier: ResultRecord, later: ResultRecord): ResultRecord['styles'] {
  const subjectOf = ({
    request: { groups, within, dataType, scale, preparation, parameters },
  }: ResultRecord): unknown => [
    groups.map(({ id }) => id),
    within?.id,
    dataType,
    scale,
    preparation,
    parameters,
  ];
  if (isDeepStrictEqual(subjectOf(earlier), subjectOf(later))) return earlier.styles;
  return Object.fromEntries(
    Object.entries(earlier.styles).map(([id, { fontSize, colours, labels, showIds }]) => [
      id,
      { fontSize, colours, labels, showIds },
    ]),
  );
}

function unpreparedOthers(
  { project, study }: Session,
  { analysis, dataType }: Pick<AnalysisRequest, 'analysis' | 'dataType'>,
): AnalysisRequest['otherTypes'] {
  const others = otherTypesOf(project, study, {
    analysis,
    dataType: datasetOfType(study, dataType).dataType,
  });
  return others.map((other) => ({ ...other, preparation: {} }));
}

function stepsNow(
  { project, study }: Session,
  { analysis, dataType, scale }: Pick<AnalysisRequest, 'analysis' | 'dataType' | 'scale'>,
): ParameterValues {
  const dataset = datasetOfType(study, dataType);
  return stepsFor(project, { ...dataset, scale: scale ?? dataset.scale }, analysis);
}

export const ANALYSIS_METHODS = {
  'analysis.list': defineMethod({
    input: noInput,
    entitlement: null,
    handle: () => ANALYSES.map(({ definition }) => definition),
  }),

  /** Runs on the active project, with its exclusions and by default its design and preparation, and resolves to the result's id. */
  'analysis.run': defineMethod({
    input: requestSchema.omit({ exclusions: true, edits: true, otherTypes: true }).extend({
      design: z.literal('none').optional(),
      /** Leaves the other data types of an analysis of several without steps. */
      otherSteps: z.literal('none').optional(),
      /** A preview is held in memory only, and pushes no result out of the five latest. */
      preview: z.boolean().default(false),
      /** The result whose options were changed: its figure edits carry over, and unless saved it is replaced. */
      revises: z.string().optional(),
    }),
    entitlement: { of: ({ analysis }) => analysisNamed(analysis).definition.entitlement },
    async handle({ preview, revises, design, otherSteps, ...request }, context) {
      const { session } = context;
      if (analysisNamed(request.analysis).definition.entitlement === 'multi-data')
        askAboutScales(session.receipt.datasets, {
          ...session.project.scales,
          ...(request.scale && { [datasetOfType(session.study, request.dataType).dataType]: request.scale }),
        });
      if (design !== 'none') askAboutDesign(session.study, request);
      const preparation = request.preparation ?? stepsNow(session, request);
      const { record, output } = await computeRevision(
        {
          ...request,
          ...(!preview && { parameters: revisedParameters(request.parameters, revises, session) }),
          preparation,
          ...(otherSteps && { otherTypes: unpreparedOthers(session, request) }),
          ...(design !== 'none' && { design: designOfRequest(session.study, { ...request, preparation }) }),
          exclusions: session.project.exclusions,
          edits: session.project.edits,
        },
        revises,
        context,
      );
      const { workspace } = session;
      const { results } = workspace.document;
      const earlier =
        revises === undefined
          ? undefined
          : (session.preview(revises)?.record ?? results.find(({ id }) => id === revises));
      if (earlier) record.styles = stylesCarriedOver(earlier, record);
      if (preview) {
        session.setPreview({ record, output });
        return record.id;
      }
      if (earlier && !earlier.saved && mayReplace(earlier, record)) record.id = earlier.id;
      record.outputId = workspace.addOutput(output);
      workspace.change(
        { results: withResult(results, record), projects: withOptions(session, record) },
        { label: earlier ? 'change options' : 'run analysis', lazily: true },
      );
      return record.id;
    },
  }),

  /** Brings a result up to date in its place, with the groups, exclusions, scale, steps and data of now. Resolves to its id. */
  'analysis.rerun': defineMethod({
    input: z.object({ resultId: z.string() }),
    entitlement: 'analyse',
    async handle({ resultId }, context) {
      const { session } = context;
      const { project } = session;
      const { request } = session.record(resultId);
      const present = presentChoices(request, session);
      askAboutDesign(session.study, { ...request, ...present });
      const preparation = stepsNow(session, { ...request, scale: undefined });
      const { record, output } = await computeRevision(
        {
          ...request,
          ...present,
          design: designOfRequest(session.study, { ...present, preparation }),
          scale: undefined,
          ...(request.everyColumn && { everyColumn: undefined }),
          ...(request.otherTypes && { otherTypes: undefined }),
          preparation,
          exclusions: project.exclusions,
          edits: project.edits,
        },
        resultId,
        context,
      );
      const { workspace } = session;
      const earlier = session.record(resultId);
      const wasRenamed = earlier.name !== session.result(resultId).output.title;
      const updated = {
        ...record,
        ...(mayReplace(earlier, record) && { id: resultId, saved: earlier.saved }),
        styles: earlier.styles,
        name: wasRenamed ? earlier.name : record.name,
        outputId: workspace.addOutput(output),
      };
      workspace.change({ results: withResult(workspace.document.results, updated) }, { label: 'run again' });
      return updated.id;
    },
  }),
};
