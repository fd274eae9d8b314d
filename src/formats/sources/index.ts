/** The registry of readers. Each format brings its own recogniser, and the first that fits a file reads it. */
import { quantStudioSetup } from '../bench/qpcr-setup.ts';
import { qpcrResults } from '../bench/qpcr.ts';
import type { Reading } from '../reading.ts';
import { plainTable } from '../tables/plain-table.ts';
import type { DataFile, Format } from '../tables/plan.ts';
import type { Sheet } from '../text/sheet.ts';
import { diaNnMatrix, diaNnReport } from './dia-nn.ts';
import { featureCounts } from './feature-counts.ts';
import { fragPipe, fragPipeAnnotation, tmtIntegrator } from './fragpipe.ts';
import { gct } from './gct.ts';
import { geoSeriesMatrix } from './geo-series-matrix.ts';
import { geneList, htseq } from './htseq.ts';
import { maxQuant } from './maxquant.ts';
import { mzMine } from './mzmine.ts';
import { olinkLong, olinkWide } from './olink.ts';
import { qiimeMetadata, qiimeTable } from './qiime.ts';
import type { SampleTableFormat, SampleTablePlan } from './sample-table.ts';
import { skyline } from './skyline.ts';
import { spectronautPivot, spectronautReport } from './spectronaut.ts';
import { star } from './star.ts';
import { TRANSCRIPT_QUANTIFIERS } from './transcript-quantifiers.ts';

const FORMATS: readonly Format[] = [
  gct,
  geoSeriesMatrix,
  featureCounts,
  ...TRANSCRIPT_QUANTIFIERS,
  star,
  htseq,
  maxQuant,
  diaNnReport,
  diaNnMatrix,
  fragPipe,
  tmtIntegrator,
  spectronautReport,
  spectronautPivot,
  skyline,
  olinkLong,
  olinkWide,
  mzMine,
  qiimeTable,
  qpcrResults,
];

const SAMPLE_TABLES: readonly SampleTableFormat[] = [fragPipeAnnotation, qiimeMetadata, quantStudioSetup];

export function knownFormat(sheet: Sheet): Format | undefined {
  return FORMATS.find((format) => format.recognises(sheet));
}

/** Of a file that is one of several. */
export function formatAmongOthers(sheet: Sheet): Format | undefined {
  return knownFormat(sheet) ?? (geneList.recognises(sheet) ? geneList : undefined);
}

/** To choose a layout or a header row is to ask for a plain table. */
export function formatOf({ sheet, choices }: DataFile): Format {
  return (choices.layout || choices.headerRow ? undefined : knownFormat(sheet)) ?? plainTable;
}

export function knownSampleTable(sheet: Sheet, reading: Reading): SampleTablePlan | undefined {
  for (const format of SAMPLE_TABLES) {
    const plan = format(sheet, reading);
    if (plan) return plan;
  }
  return undefined;
}
