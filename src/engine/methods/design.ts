import { z } from 'zod';
import { refuse } from '../../common/errors.ts';
import { quoted } from '../../common/wording.ts';
import { levelsOf } from '../../study/dataset.ts';
import { canBeSubject } from '../../study/design-columns.ts';
import { rolesFor } from '../../study/design-roles.ts';
import { describeDesign } from '../../study/design-sentence.ts';
import { attributeNamed } from '../../study/lookup.ts';
import { includedSamples, studyDesign } from '../design.ts';
import { withStated } from '../editing/columns.ts';
import { commitEdits } from '../editing/commit.ts';
import { defineMethod, noInput } from '../method.ts';

const designInput = z.object({
  subject: z.string().optional(),
  batches: z.array(z.string()),
  covariates: z.array(z.string()),
});

export const DESIGN_METHODS = {
  /** The columns that could have each part. */
  'design.columns': defineMethod({
    input: noInput,
    entitlement: null,
    handle(_, { session }) {
      const { attributes } = session.study.samples;
      const varying = attributes.filter(({ type, values }) => type !== 'text' && levelsOf(values).length > 1);
      const repeating = attributes.filter(({ values }) => canBeSubject(values));
      const [subjects, covariates] = [
        repeating,
        varying.filter((column) => column.type !== 'category' || repeating.includes(column)),
      ].map((columns) => columns.map(({ name, label = name }) => ({ value: name, label })));
      return { subjects, batches: subjects, covariates };
    },
  }),

  'design.describe': defineMethod({
    input: designInput,
    entitlement: null,
    handle(design, { session: { study, project } }) {
      const { subject, subjectWithin } = studyDesign(study);
      const kept = design.subject === subject ? { ...design, subjectWithin } : design;
      return describeDesign(study.samples, kept, includedSamples(study, project));
    },
  }),

  /** States the roles that give this design, as one step that can be undone. */
  'design.set': defineMethod({
    input: designInput,
    entitlement: null,
    handle(design, { session }) {
      const { study, project } = session;
      const { subject, batches, covariates } = design;
      const names = [...(subject === undefined ? [] : [subject]), ...batches, ...covariates];
      const twice = names.find((name, index) => names.indexOf(name) !== index);
      if (twice !== undefined)
        refuse(`${quoted(twice)} can have only one part in the design. Choose it once.`);
      if (subject !== undefined && !canBeSubject(attributeNamed(study.samples, subject).values))
        refuse(
          `No two subjects can be told from ${quoted(subject)}, or none has several samples. Choose another column.`,
        );
      const meanings = rolesFor(study, design);
      if (meanings.length === 0) return;
      commitEdits(session, withStated(session, project.edits, meanings), {
        label: 'change the design',
        columns: meanings.map(({ column }) => column),
      });
    },
  }),
};
