import { describeColumn } from '../../study/describe-column.ts';
import { designView } from '../design.ts';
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
      const { sentence, doubt } = designView(study, project);
      return {
        lines: gridLines(metadataGrid(samples)),
        meanings: samples.attributes.map(describeColumn),
        design: doubt ? `${sentence}, unless the answer to this is yes. ${doubt.message}` : sentence,
      };
    },
  }),
};
