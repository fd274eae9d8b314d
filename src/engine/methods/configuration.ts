import { z } from 'zod';
import type { Dataset } from '../../study/dataset.ts';
import { refuse } from '../../common/errors.ts';
import { geneFinder, genesBehindIds } from '../../analysis/base/genes/gene-names.ts';
import type { Library } from '../../analysis/base/genes/pack.ts';
import { groupsFromColumn } from '../../study/groups/from-column.ts';
import { datasetOfType } from '../../study/lookup.ts';
import { searchSymbols, suggestSymbols } from '../../common/search.ts';
import { configurationSchema, groupSchema } from '../../workspace/schemas.ts';
import { groupStatus } from '../group-status.ts';
import { defineMethod } from '../method.ts';

function refuseTwins(items: readonly { name: string }[] | undefined, noun: string): void {
  const twin = items?.find((item, index) => items.findIndex(({ name }) => name === item.name) !== index);
  if (twin) refuse(`Another ${noun} is called “${twin.name}”. Choose another name.`);
}

const MOST_SUGGESTED = 8;
const dataType = z.string().optional();

/** With a library, gene names are suggested ahead of the data's own ids. */
function suggestionsIn(dataset: Dataset, text: string, library: Library | false): string[] {
  const names = (library && text.trim() && genesBehindIds(dataset, library)?.names) || [];
  const suggested = [names, dataset.symbols].flatMap((among) => suggestSymbols(among, text, MOST_SUGGESTED));
  return [...new Set(suggested)].slice(0, MOST_SUGGESTED);
}

export const CONFIGURATION_METHODS = {
  'configuration.change': defineMethod({
    input: z.object({
      change: configurationSchema.partial(),
      /** Completes "Undo …". */
      label: z.string(),
      /** For changes that come in runs, such as typing: they undo together and are written once they pause. */
      continuous: z.boolean().default(false),
    }),
    entitlement: null,
    handle({ change, label, continuous }, { session }) {
      refuseTwins(change.groups, 'group');
      refuseTwins(change.lists, 'list');
      session.changeConfiguration(change, {
        label,
        mergeKey: continuous ? label : undefined,
        lazily: continuous,
      });
    },
  }),

  'groups.try': defineMethod({
    input: groupSchema.pick({ allOf: true, anyOf: true }),
    entitlement: null,
    handle: (rules, { session }) =>
      groupStatus({ id: '', name: '', colour: '', ...rules }, session.study, session.project.exclusions),
  }),

  'groups.fromColumn': defineMethod({
    input: z.object({
      column: z.string(),
      levels: z.array(z.string()).optional(),
      asListed: z.boolean().default(false),
    }),
    entitlement: null,
    handle: ({ column, levels, asListed }, { session }) =>
      groupsFromColumn(session.study.samples, column, levels, asListed),
  }),

  'symbols.search': defineMethod({
    input: z.object({ dataType, query: z.string(), most: z.number().int().nonnegative().optional() }),
    entitlement: null,
    handle({ dataType, query, most }, { session, annotations }) {
      const dataset = datasetOfType(session.study, dataType);
      const { symbols } = dataset;
      const { rows, notFound } = searchSymbols(symbols, query, geneFinder(dataset, annotations.library()));
      return { count: rows.length, symbols: rows.slice(0, most).map((row) => symbols[row]), notFound };
    },
  }),

  /** How many symbols a search finds in each data type, and the terms that none has. */
  'symbols.searchTypes': defineMethod({
    input: z.object({ query: z.string() }),
    entitlement: null,
    handle({ query }, { session, annotations }) {
      const types = session.study.datasets.map((dataset) => {
        const finder = geneFinder(dataset, annotations.library());
        const { rows, notFound } = searchSymbols(dataset.symbols, query, finder);
        return { dataType: dataset.dataType, count: rows.length, notFound };
      });
      const misses = types.map(({ notFound }) => new Set(notFound));
      return {
        types: types.map(({ dataType, count }) => ({ dataType, count })),
        notFound: types[0].notFound.filter((term) => misses.every((missed) => missed.has(term))),
      };
    },
  }),

  'symbols.suggest': defineMethod({
    input: z.object({ dataType, text: z.string(), withGeneNames: z.boolean().default(false) }),
    entitlement: null,
    handle: ({ dataType, text, withGeneNames }, { session, annotations }) =>
      suggestionsIn(datasetOfType(session.study, dataType), text, withGeneNames && annotations.library()),
  }),

  /** From every data type. A symbol that several have is listed once for each. */
  'symbols.suggestInTypes': defineMethod({
    input: z.object({ text: z.string() }),
    entitlement: null,
    handle({ text }, { session, annotations }) {
      const { datasets } = session.study;
      const library = annotations.library();
      const suggested = new Set(datasets.flatMap((dataset) => suggestionsIn(dataset, text, library)));
      const has = (dataset: Dataset, symbol: string): boolean =>
        dataset.symbols.includes(symbol) || genesBehindIds(dataset, library)?.names.includes(symbol) === true;
      const inOrder = [...suggested].sort(new Intl.Collator('en', { numeric: true }).compare);
      return suggestSymbols(inOrder, text, MOST_SUGGESTED).flatMap((symbol) =>
        datasets.filter((dataset) => has(dataset, symbol)).map(({ dataType }) => ({ symbol, dataType })),
      );
    },
  }),
};
