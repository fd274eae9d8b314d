import { z } from 'zod';
import type { Attribute } from '../../study/dataset.ts';
import { oncePer } from '../../study/remembered.ts';
import { levelOrder } from '../../study/levels.ts';
import { meaningOf } from '../../study/meaning.ts';
import { refuse } from '../../common/errors.ts';
import { suggestGroups } from '../../study/groups/suggest.ts';
import { datasetOfType, indexOfName } from '../../study/lookup.ts';
import { listOf } from '../../common/wording.ts';
import { exclusionSchema, nameSchema, scaleSchema } from '../../workspace/schemas.ts';
import { defineMethod, noInput } from '../method.ts';

const MOST_LISTED_NUMBERS = 1000;

/** These go to the window after every edit, and of many numbers it needs only the lowest and highest. */
const listedLevels = oncePer((column: Attribute): string[] => {
  const levels = levelOrder(column);
  const half = MOST_LISTED_NUMBERS / 2;
  return column.type === 'numeric'
    ? levels.filter((_, at) => at < half || at >= levels.length - half)
    : levels;
});

export const PROJECT_METHODS = {
  'project.select': defineMethod({
    input: z.object({ name: z.string() }),
    entitlement: null,
    handle({ name }, { session: { workspace } }) {
      const { projects } = workspace.document;
      const names = projects.map((project) => project.name);
      const project =
        projects[indexOfName(names, name)] ??
        refuse(`The workspace has no project “${name}”. It has ${listOf(names, 20)}.`);
      workspace.importOf(project.importId);
      workspace.change({ activeProjectId: project.id });
    },
  }),

  /** What changes only with a new import or an edit. */
  'project.details': defineMethod({
    input: noInput,
    entitlement: null,
    handle: (_, { session: { study, receipt } }) => ({
      receipt,
      attributes: study.samples.attributes.map((column) => ({
        ...meaningOf(column),
        name: column.name,
        type: column.type,
        levels: listedLevels(column),
      })),
      suggestions: suggestGroups(study.samples),
    }),
  }),

  'project.rename': defineMethod({
    input: z.object({ name: nameSchema }),
    entitlement: null,
    handle({ name }, { session }) {
      const taken = session.workspace.document.projects.some(
        (project) => project.name === name && project !== session.project,
      );
      if (taken) refuse(`Another project is called “${name}”. Choose another name.`);
      session.changeProject({ name }, { label: 'rename project' });
    },
  }),

  'project.remove': defineMethod({
    input: noInput,
    entitlement: null,
    handle(_, { session: { workspace, project } }) {
      const projects = workspace.document.projects.filter((other) => other !== project);
      const results = workspace.document.results.filter((result) => result.projectId !== project.id);
      workspace.change(
        { projects, results, activeProjectId: projects[0]?.id ?? null },
        { label: 'remove project' },
      );
    },
  }),

  'project.setScale': defineMethod({
    input: z.object({ dataType: z.string(), scale: scaleSchema }),
    entitlement: null,
    handle({ dataType, scale }, { session }) {
      const scales = { ...session.project.scales, [datasetOfType(session.study, dataType).dataType]: scale };
      session.changeProject({ scales }, { label: 'change scale' });
    },
  }),

  'project.excludeSamples': defineMethod({
    input: z.object({ samples: z.array(z.string()).min(1), reason: exclusionSchema.shape.reason }),
    entitlement: null,
    handle({ samples, reason }, { session }) {
      const chosen = new Set(samples);
      const known = new Set(session.study.samples.ids);
      for (const sample of chosen) if (!known.has(sample)) refuse(`There is no sample “${sample}”.`);
      const others = session.project.exclusions.filter(({ sample }) => !chosen.has(sample));
      const exclusions = [...others, ...[...chosen].map((sample) => ({ sample, reason }))];
      session.changeProject({ exclusions }, { label: 'exclude samples' });
    },
  }),

  'project.includeSample': defineMethod({
    input: z.object({ sample: z.string() }),
    entitlement: null,
    handle({ sample }, { session }) {
      const exclusions = session.project.exclusions.filter((exclusion) => exclusion.sample !== sample);
      session.changeProject({ exclusions }, { label: 'include sample' });
    },
  }),
};
