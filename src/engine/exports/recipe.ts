import { isDeepStrictEqual } from 'node:util';
import { SCALE_LABELS, type Scale } from '../../study/dataset.ts';
import { NO_EDITS } from '../../study/edits.ts';
import { describeMisfits } from '../../study/fitting-edits.ts';
import { chosenFor, datasetOfType } from '../../study/lookup.ts';
import { hasSteps, spellOutSteps } from '../../analysis/base/steps.ts';
import { groupsBehind } from '../../analysis/base/request.ts';
import { analysisNamed } from '../../analysis/analyses/run-analysis.ts';
import { listOf } from '../../common/wording.ts';
import type { ImportChoices } from '../../formats/choices.ts';
import { requireEntitlement } from '../../licensing/licence.ts';
import type { Recipe } from '../../workspace/recipe-file.ts';
import type { CallContext } from '../method.ts';
import { groupMismatches } from '../mismatches.ts';
import { computeResult } from '../results/compute-result.ts';
import { resolvedRequest } from '../results/resolved-request.ts';
import type { Result, Session } from '../session.ts';
import { VERSION } from '../version.ts';

/** The choices that can hold for other files: none that names a file or a sample, or excuses a file's short rows. */
export function portableChoices({ metadata, files, ...choices }: ImportChoices): ImportChoices {
  return {
    ...choices,
    ...{ dataFiles: undefined, matches: undefined, padShortRows: undefined },
    metadata: metadata?.from === 'names' || metadata?.from === 'data' ? metadata : undefined,
    files: files?.['*'] && { '*': files['*'] },
  };
}

export function recipeOf(
  result: Result,
  setting: Pick<Recipe, 'source' | 'sourceChoices' | 'importChoices' | 'figures'>,
): Recipe {
  const { record, output } = result;
  // A set's link to another result means nothing outside its workspace.
  const parameters = Object.fromEntries(
    Object.entries(resolvedRequest(result).parameters).map(([key, value]) => [
      key,
      Array.isArray(value) ? value.map((set) => ({ ...set, source: undefined })) : value,
    ]),
  );
  return {
    writtenBy: `Stars ${VERSION}`,
    name: record.name === output.title ? undefined : record.name,
    analysisVersion: record.analysisVersion,
    request: { ...record.request, parameters },
    packs: output.packs,
    styles: record.styles,
    ...setting,
  };
}

/** Where the open data, or this Stars, is not what the recipe was written for. */
function warningsOf({ request, analysisVersion }: Recipe, session: Session): string[] {
  const { project } = session;
  const study = session.studyWith(request.edits, request.exclusions);
  const { misfits } = session.understanding(request.edits ?? NO_EDITS, request.exclusions);
  const { definition } = analysisNamed(request.analysis);
  const warnings = [...describeMisfits(misfits), ...groupMismatches(groupsBehind(request), study)];
  if (analysisVersion !== undefined && analysisVersion !== definition.version) {
    warnings.push(
      `The recipe is for version ${analysisVersion} of “${definition.name}”, and this Stars has version ${definition.version}, whose numbers may differ.`,
    );
  }
  const { scale, dataType } = datasetOfType(study, request.dataType);
  const fits = (type: string, chosen: Scale): boolean =>
    chosenFor(project.scales, type) === undefined &&
    session.receipt.datasets.some(
      (read) => read.dataType === type && read.scaleDoubt?.readings.includes(chosen),
    );
  if (request.scale && request.scale !== scale && !fits(dataType, request.scale)) {
    warnings.push(
      `The recipe's scale, “${SCALE_LABELS[request.scale]}”, was used, but the values look like “${SCALE_LABELS[scale]}”. Check which is right, and if need be choose the other scale.`,
    );
  }
  for (const other of request.otherTypes ?? []) {
    const found = study.datasets.find(({ dataType }) => dataType === other.dataType)?.scale;
    if (found && found !== other.scale && !fits(other.dataType, other.scale))
      warnings.push(
        `The recipe's scale for ${other.dataType} is “${SCALE_LABELS[other.scale]}”, but the values look like “${SCALE_LABELS[found]}”. The recipe was followed.`,
      );
  }
  const stored = chosenFor(project.preparations, dataType);
  if (hasSteps(stored) && !isDeepStrictEqual(stored, spellOutSteps(request.preparation)))
    warnings.push('The workspace has other preparation steps than the recipe. The recipe was followed.');
  const excluded = request.exclusions.map(({ sample }) => sample);
  const absent = excluded.filter((sample) => !study.samples.ids.includes(sample));
  if (absent.length > 0)
    warnings.push(`The recipe excludes ${listOf(absent)}, which this data does not have.`);
  const included = project.exclusions
    .map(({ sample }) => sample)
    .filter((sample) => !excluded.includes(sample));
  if (included.length > 0)
    warnings.push(
      `The workspace excludes ${listOf(included)}, and the recipe does not. The recipe was followed.`,
    );
  return warnings;
}

/** Resolves to the result's id. `scale` takes the place of the recipe's. */
export async function runRecipe(
  recipe: Recipe,
  scale: Scale | undefined,
  context: CallContext,
): Promise<string> {
  const { request, styles, name } = recipe;
  requireEntitlement(context.licence, analysisNamed(request.analysis).definition.entitlement);
  const missing = context.annotations.missing(recipe.packs ?? []);
  const packs = recipe.packs?.filter((key) => !missing.includes(key));
  const { record, output } = await computeResult(
    { ...request, scale: scale ?? request.scale },
    context,
    packs,
  );
  const warnings = warningsOf(
    scale ? { ...recipe, request: { ...request, scale: undefined } } : recipe,
    context.session,
  );
  if (missing.length > 0)
    warnings.push(
      `The recipe was made with annotations that this computer does not have (${listOf(missing)}). The latest at hand were used, and the numbers may differ.`,
    );
  // As notes of the result, they reach the report too: nobody may be reading a cluster job's terminal.
  const notes = [
    ...warnings
      .filter((text) => output.notes.every((note) => note.text !== text))
      .map((text) => ({ level: 'warning' as const, text })),
    ...output.notes,
  ];
  context.session.setPreview({
    record: { ...record, styles, name: name ?? record.name },
    output: { ...output, notes },
  });
  return record.id;
}
