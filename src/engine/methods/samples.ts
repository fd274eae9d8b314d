import { describeColumn } from '../../study/describe-column.ts';
import { describeDesign } from '../../study/design-sentence.ts';
import { studyDesign } from '../design.ts';
import { gridLines } from '../exports/delimited.ts';
import { metadataGrid } from '../exports/pack/packed-data.ts';
import { defineMethod, noInput } from '../method.ts';

export const SAMPLE_METHODS = {
  /** The sample table as CSV, with what each column and the design were taken to be. Excluded samples are in it. */
  'samples.asUnderstood': defineMethod({
    input: noInput,
    entitlement: 'export',
    handle(_, { session: { study, project } }) {
      const { samples } = study;
      const excluded = new Set(project.exclusions.map(({ sample }) => sample));
      const inPlay = [...samples.ids.keys()].filter((sample) => !excluded.has(samples.ids[sample]));
      return {
        lines: gridLines(metadataGrid(samples)),
        meanings: samples.attributes.map(describeColumn),
        design: describeDesign(samples, studyDesign(study), inPlay),
      };
    },
  }),
};
