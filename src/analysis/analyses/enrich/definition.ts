import type { Definition } from '../../base/analysis.ts';
import { ENRICHMENT_PARAMETERS, ON_LISTS } from '../../shared/enrichment/parameters.ts';

export const definition = {
  ...ON_LISTS,
  id: 'enrich',
  needs: 'matrix',
  version: 2,
  name: 'Ontology and pathways',
  description: 'Which functions and pathways hold more of a list’s genes than chance would give?',
  parameters: {
    list: {
      type: 'sets',
      takes: 'hits',
      label: 'Genes',
      help: 'The significant symbols of a result, or a list of your own.',
    },
    ...ENRICHMENT_PARAMETERS,
    background: {
      type: 'sets',
      takes: 'background',
      label: 'Background',
      help: 'Every gene that could have been in the list. Without one, it is the symbols that the result tested, or for a list of your own those that were measured. The whole genome would make any tissue’s genes look enriched.',
      advanced: true,
    },
  },
} as const satisfies Definition;
