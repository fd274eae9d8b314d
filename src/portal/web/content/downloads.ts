/** The files that the build writes and the Resources page offers. */
import type { ParameterValues } from '../../../analysis/base/parameters.ts';

export const DOWNLOADS_FOLDER = 'downloads';
export const EXAMPLE_SYMBOLS = 500;

export const addressOf = (file: string): string => `/${DOWNLOADS_FOLDER}/${file}`;

export const FILES = {
  exampleDataCsv: 'Data_example.csv',
  exampleDataExcel: 'Data_example.xlsx',
  exampleMetadataCsv: 'Metadata_example.csv',
  exampleMetadataExcel: 'Metadata_example.xlsx',
  exampleCredit: 'About_the_example.txt',
  dataTemplate: 'Data_template.csv',
  metadataTemplate: 'Metadata_template.csv',
  methods: 'Stars_methods.pdf',
} as const;

export interface AnalysisTemplate {
  file: string;
  name: string;
  description: string;
  /** By analysis: the options that its form starts from. */
  options: Record<string, ParameterValues>;
}

function forTwoGroups(values: ParameterValues): AnalysisTemplate['options'] {
  return { compare: values, volcano: values, 'most-changed': values };
}

export const ANALYSIS_TEMPLATES: AnalysisTemplate[] = [
  {
    file: 'Few_samples.starsprofile',
    name: 'Many symbols, few samples',
    description: 'The moderated t-test, with a PCA of all symbols.',
    options: { ...forTwoGroups({ test: 'moderated' }), pca: { use: 'all' } },
  },
  {
    file: 'Before_and_after.starsprofile',
    name: 'Before and after',
    description: 'Paired tests, matching samples by their subject.',
    options: forTwoGroups({ paired: true }),
  },
  {
    file: 'Several_groups.starsprofile',
    name: 'Three or more groups',
    description: 'Each ANOVA with its test of every pair.',
    options: {
      anova: { tukey: true },
      'welch-anova': { gamesHowell: true },
      'kruskal-wallis': { dunn: true },
    },
  },
];
