import type { Study } from '../../src/study/dataset.ts';
import { caseOf, type Case } from '../cross-check/case.ts';
import { sample, sampleFolder } from '../support/samples.ts';
import { studyOf, type Choice } from '../support/study.ts';

export const RNA_AND_PROTEIN = sampleFolder('simulated-rna-protein');
export const rnaAndProtein = sample('simulated-rna-protein');

/** Human RNA by Ensembl id (TP53, GAPDH, ACTB, EGFR), protein by gene symbol, and a third type of two samples. */
export function threeTypes(): Study {
  const study = studyOf(
    {
      ENSG00000141510: [1, 2, 3, 4, 5, 7],
      ENSG00000111640: [4, 1, 3, 2, 6, 5],
      ENSG00000075624: [2, 2.5, 1, 7, 3, 4],
      ENSG00000146648: [3, 1, 2, 9, 8, 6],
    },
    { Group: ['A', 'A', 'A', 'B', 'B', 'B'] },
    'log2',
  );
  const [protein] = studyOf(
    { GAPDH: [-4, -1, -3, -2, -6, -5], TP53: [2, 4, 6, 8, 10, 14], ALB: [1, NaN, 2, 4, 3, 8] },
    {},
    'log2',
  ).datasets;
  const [phospho] = studyOf(
    { Tp53: [1, 2, NaN, NaN, NaN, NaN], Alb: [3, 5, NaN, NaN, NaN, NaN] },
    {},
    'log2',
  ).datasets;
  const measured = study.samples.ids.map((_, sample) => sample < 2);
  return {
    ...study,
    datasets: [
      { ...study.datasets[0], dataType: 'RNA' },
      { ...protein, dataType: 'PROT' },
      { ...phospho, dataType: 'PHOS', measured },
    ],
  };
}

export const caseOfThreeTypes = (choice: Choice): Case =>
  caseOf('three types, with other kinds of id', threeTypes, { ...choice, dataType: 'RNA' });

/** From each side, and with the other type prepared. */
export function casesOfTwoTypes(choice: Choice = {}): Case[] {
  const fromRna = caseOf('RNA, with prepared protein', rnaAndProtein, { ...choice, dataType: 'RNA' });
  const otherTypes = [{ dataType: 'PROT', scale: 'log2' as const, preparation: { normalise: 'median' } }];
  return [
    caseOf('protein, with counts', rnaAndProtein, { ...choice, dataType: 'PROT' }),
    {
      ...fromRna,
      async prepare(analysis) {
        const { study, request } = await fromRna.prepare(analysis);
        return { study, request: { ...request, otherTypes } };
      },
    },
  ];
}
