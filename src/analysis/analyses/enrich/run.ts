import { defineAnalysis, type Cell } from '../../base/analysis.ts';
import { UP_COLOUR, DOWN_COLOUR, colourAt } from '../../../common/colours.ts';
import { termFigures } from '../../shared/enrichment/figures.ts';
import { ANY_SIZE, rDataOf } from '../../shared/enrichment/r-data.ts';
import {
  correctionStep,
  describeCollection,
  describeMapping,
  reportOn,
  summarise,
} from '../../shared/enrichment/report.ts';
import {
  distinctTables,
  foldSignificant,
  locateTerm,
  mappingTable,
  numberColumn,
  termsTable,
  type TestedTerm,
} from '../../shared/enrichment/tables.ts';
import { plotAnalysedSymbol } from '../../shared/explore/one-symbol.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import { numbersOf, type Explanation, type Note, type Output, type Table } from '../../results/result.ts';
import { adjustP } from '../../stats/adjust-p.ts';
import { hypergeometricUpperTail } from '../../stats/hypergeometric.ts';
import { formatCount, formatNumber, listOf, pEquals, plural } from '../../../common/wording.ts';
import { definition } from './definition.ts';
import { drawOf, listedColumn, type Draw, type EnrichInput } from './draw.ts';

const expectedIn = (size: number, { listedGenes, universe }: Draw): number =>
  (size * listedGenes) / universe.geneCount;

/** In order of p. */
function testTerms(draw: Draw, { correct }: EnrichInput['parameters']): TestedTerm[] {
  const { universe, symbolOf, listedGenes } = draw;
  const isListed = new Uint8Array(symbolOf.map((symbol) => Number(symbol !== '')));
  const overlaps = universe.terms.map(({ genes }) => {
    const listed: number[] = [];
    for (let at = 0; at < genes.length; at++) if (isListed[genes[at]]) listed.push(genes[at]);
    return listed;
  });
  const p = new Float64Array(
    universe.terms.map(({ genes }, index) =>
      hypergeometricUpperTail(overlaps[index].length, genes.length, listedGenes, universe.geneCount),
    ),
  );
  const adjusted = adjustP(p, correct);
  return universe.terms
    .map(({ id, name, genes }, index) => ({
      id,
      name,
      genes,
      behind: overlaps[index],
      p: p[index],
      adjusted: adjusted[index],
    }))
    .sort((one, other) => one.p - other.p || other.behind.length - one.behind.length);
}

function outsideNotes({ outside }: Draw): Note[] {
  if (outside.length === 0) return [];
  const text = `${plural(outside.length, 'symbol of the list is', 'symbols of the list are')} not in the background, and left out: ${listOf(outside)}.`;
  return [{ level: 'warning', text }];
}

export function overRepresentation(input: EnrichInput): Output {
  const { parameters } = input;
  const draw = drawOf(input);
  const { name, universe, listed, backgroundIs } = draw;
  const terms = testTerms(draw, parameters);
  const folding = foldSignificant(terms, parameters.similarity);
  const foldEnrichment = ({ behind, genes }: TestedTerm): number =>
    behind.length / expectedIn(genes.length, draw);
  const overlap = numberColumn(
    { key: 'overlap', label: 'In the list', kind: 'integer' },
    terms,
    ({ behind }) => behind.length,
  );
  const all = termsTable(terms, draw.symbolOf, [overlap], 'Genes in the list');
  const help = 'How many times more of the list’s genes it has than chance would give.';
  const effect = numberColumn(
    { key: 'fold_enrichment', label: 'Fold enrichment', kind: 'number', help },
    terms,
    foldEnrichment,
  );
  const against = `against the ${formatCount(universe.symbols.length)} ${backgroundIs}`;
  const report = reportOn(universe, parameters, {
    test: `We tested “${name}” for over-representation in ${describeCollection(universe)} with the one-sided hypergeometric test, ${against}, those in no set included.`,
    mapped: `Of the list, ${describeMapping(universe, listed)}. Of the background, ${describeMapping(universe, [...universe.symbols.keys()])}.`,
    tested: terms.length,
  });
  const title = `${universe.collection.title}: ${name}`;
  const direction = parameters.list[0].source?.direction;
  const colour = direction === 'up' ? UP_COLOUR : direction === 'down' ? DOWN_COLOUR : colourAt(0);
  return {
    ...report,
    title,
    summary: summarise(terms, folding, parameters, 'over-represented'),
    tables: [...distinctTables(all, folding, [effect]), all, mappingTable(universe, listedColumn(draw))],
    figures: termFigures(terms, folding, parameters, {
      title,
      legend: `Terms of ${describeCollection(universe)} that are over-represented among the ${plural(draw.listedGenes, 'gene')} of “${name}”, ${against} (hypergeometric test).`,
      effectLabel: 'Fold enrichment',
      countLabel: 'Genes in the list',
      series: [{ name: 'Terms', colour }],
      effectOf: foldEnrichment,
      seriesOf: () => 0,
    }),
    notes: [...outsideNotes(draw), ...report.notes],
    methods: [report.methods, ...outsideNotes(draw).map(({ text }) => text)].join(' '),
  };
}

export function explainOverRepresentation(input: EnrichInput, cell: Cell, output: Output): Explanation {
  const draw = drawOf(input);
  const { all, row, name } = locateTerm(output, cell);
  const [size, overlap, p] = ['size', 'overlap', 'p'].map((key) => numbersOf(all, key)[row]);
  const [listed, total] = [draw.listedGenes, draw.universe.geneCount].map(formatCount);
  return {
    title: name,
    values: [],
    leftOut: [],
    steps: [
      {
        title: 'The counts',
        text: `The background has ${total} genes, and ${formatCount(size)} of them are in this term. The list has ${listed}, and ${formatCount(overlap)} of them are in the term, where chance would give ${formatNumber(expectedIn(size, draw), 3)}.`,
      },
      {
        title: 'Hypergeometric test',
        text: `If ${listed} genes were drawn from the background at random, the chance of ${formatCount(overlap)} or more from this term would be ${pEquals(p)}. This is the one-sided Fisher’s exact test.`,
      },
      ...correctionStep(all, row, input.parameters),
    ],
  };
}

export function overRepresentationData(input: EnrichInput): Table[] {
  const draw = drawOf({ ...input, parameters: { ...input.parameters, ...ANY_SIZE } });
  return rDataOf(draw.universe, listedColumn(draw));
}

export const enrich = defineAnalysis({
  definition,
  kernels: ANALYSED_VALUES_KERNELS,
  run: async (input) => overRepresentation(input),
  explain: async (input, cell, output) => explainOverRepresentation(input, cell, output),
  plotSymbol: plotAnalysedSymbol,
  rData: overRepresentationData,
});
