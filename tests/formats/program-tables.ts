/** A small table of each program, and what it holds. */
import type { Scale } from '../../src/study/dataset.ts';
import { tabs } from './folders.ts';

interface ProgramTable {
  text: string;
  values: Record<string, number[]>;
  scale: Scale;
  /** Part of the methods text. */
  methods?: string;
  /** Its header is not one row of names, which R would change. */
  hasOwnFrame?: true;
}

export const PROGRAM_TABLES: Record<string, ProgramTable> = {
  Salmon: {
    text: tabs('Name|Length|EffectiveLength|TPM|NumReads', 'T1|900|750.5|3.5|120.25', 'T2|400|250.5|0|0'),
    values: { T1: [120.25], T2: [0] },
    scale: 'counts',
  },
  kallisto: {
    text: tabs('target_id|length|eff_length|est_counts|tpm', 'T1|900|750.5|120.25|3.5', 'T2|400|250.5|0|0'),
    values: { T1: [120.25], T2: [0] },
    scale: 'counts',
  },
  RSEM: {
    text: tabs(
      'gene_id|transcript_id(s)|length|effective_length|expected_count|TPM|FPKM',
      'A|T1|900|750.5|120.25|3.5|2.5',
      'B|T2|400|250.5|0|0|0',
    ),
    values: { A: [120.25], B: [0] },
    scale: 'counts',
  },
  STAR: {
    text: tabs(
      'N_unmapped|9|9|9',
      'N_multimapping|5|5|5',
      'N_noFeature|7|300|8',
      'N_ambiguous|1|0|1',
      'A|200|3|197',
      'B|90|1|89',
    ),
    values: { A: [197], B: [89] },
    scale: 'counts',
    methods: 'reverse-strand counts',
    hasOwnFrame: true,
  },
  featureCounts: {
    text: tabs(
      'Geneid|Chr|Start|End|Strand|Length|S1.bam|S2.bam',
      'A|1|5|50|+|46|7|0',
      'B|1|60|90|-|31|200|100',
    ),
    values: { A: [7, 0], B: [200, 100] },
    scale: 'counts',
  },
  'MaxQuant proteinGroups': {
    text: tabs(
      'Protein IDs|Majority protein IDs|Gene names|Intensity|LFQ intensity S1|LFQ intensity S2|Decoy',
      'P1|P1|A|900|500.5|0|',
      'P2|P2|B|900|300|400|',
      'P3|P3|C|900|100|200|+',
    ),
    values: { A: [500.5, NaN], B: [300, 400] },
    scale: 'linear',
    methods: '1 row of decoys was left out',
  },
  'DIA-NN report': {
    text: tabs(
      'Run|Protein.Group|PG.MaxLFQ|Precursor.Id|Q.Value|PG.Q.Value|Global.PG.Q.Value',
      'S1|A|500.5|x|0.001|0.001|0.001',
      'S2|A|600|x|0.001|0.001|0.001',
      'S2|B|700|y|0.001|0.001|0.02',
    ),
    values: { A: [500.5, 600] },
    scale: 'linear',
    methods: 'Global.PG.Q.Value above 0.01',
  },
  'FragPipe combined_protein': {
    text: tabs(
      'Protein|Protein ID|Gene|Protein Probability|Combined Spectral Count|S1 Spectral Count|S2 Spectral Count|S1 Intensity|S2 Intensity|S1 MaxLFQ Intensity|S2 MaxLFQ Intensity',
      'sp_P1|P1|A|1|5|2|3|900|800|500.5|0',
      'sp_P2|P2|B|1|5|2|3|900|800|300|400',
      'contam_P3|P3|C|1|5|2|3|900|800|100|200',
    ),
    values: { A: [500.5, NaN], B: [300, 400] },
    scale: 'linear',
    methods: '“MaxLFQ Intensity” columns; 1 row of contaminants',
  },
  'Spectronaut report': {
    text: tabs(
      'R.Condition|R.FileName|PG.ProteinGroups|PG.Qvalue|PG.Quantity|EG.IsDecoy|EG.Qvalue|FG.Quantity',
      'wt|S1|A|0.001|500.5|False|0.001|100',
      'wt|S1|A|0.001|500.5|False|0.001|200',
      'ko|S2|A|0.001|600|False|0.001|300',
      'ko|S2|B|0.001|700|True|0.001|300',
      'ko|S2|C|0.2|700|False|0.001|300',
    ),
    values: { A: [500.5, 600] },
    scale: 'linear',
  },
  'Spectronaut pivot report': {
    text: tabs(
      'PG.ProteinGroups|PG.Genes|EG.PrecursorId|[1] S1.raw.PG.IBAQ|[2] S2.raw.PG.IBAQ|[1] S1.raw.PG.Quantity|[2] S2.raw.PG.Quantity',
      'A|a|x|50|60|500.5|Filtered',
      'A|a|y|50|60|500.5|Filtered',
      'B|b|z|50|60|300|400',
    ),
    values: { A: [500.5, NaN], B: [300, 400] },
    scale: 'linear',
  },
  'Skyline report': {
    text: tabs(
      'Peptide|Protein|Replicate|Precursor Mz|Product Mz|Fragment Ion|Area|Background',
      'AAK|P|S1|400|300|y3|500.5|5',
      'AAK|P|S1|400|200|y2|100|5',
      'AAK|P|S1|404|308|y3|900|5',
      'AAK|P|S2|400|300|y3|200|5',
      'AAK|P|S2|400|200|y2|200|5',
      'CCK|P|S2|500|200|y2|#N/A|5',
      'CCK|P|S1|500|200|y2|70|5',
    ),
    values: { 'AAK (400)': [600.5, 400], 'AAK (404)': [900, NaN], CCK: [70, NaN] },
    scale: 'linear',
    methods: 'transitions were added up',
  },
  'Olink NPX': {
    text: tabs(
      'SampleID|SampleType|OlinkID|Assay|AssayType|Count|ExtNPX|NPX|SampleQC',
      'S1|SAMPLE|OID1|IL6|assay|130|-3.5|1.5|PASS',
      'S2|SAMPLE|OID1|IL6|assay|160|-2.5|2.5|WARN',
      'S2|SAMPLE|OID9|Extension control 1|ext_ctrl|160|0|0|WARN',
      'PC1|PLATE_CONTROL|OID1|IL6|assay|160|-2.5|0|PASS',
    ),
    values: { IL6: [1.5, 2.5] },
    scale: 'log2',
    methods: 'control samples',
  },
  'Olink NPX, wide': {
    text: tabs(
      'Study|NPX Manager|||',
      'NPX data||||',
      'Panel|Olink A|Olink A|Olink A|Olink A',
      'Assay|IL6|TNF|Plate ID|QC Warning',
      'Uniprot ID|P05231|P01375||',
      'OlinkID|OID1|OID2||',
      '||||',
      'S1|1.5|7|p1|Pass',
      'S2|2.5|8|p1|Warning',
      'CONTROL_SAMPLE_AS 1|3|3|p1|Pass',
      '||||',
      'LOD|0.5|0.25||',
      'Missing Data freq.|0%|0%||',
    ),
    values: { IL6: [1.5, 2.5], TNF: [7, 8] },
    scale: 'log2',
    hasOwnFrame: true,
  },
  'MZmine feature list': {
    text: tabs(
      'row ID|row m/z|row retention time|S1.mzML Peak height|S2.mzML Peak height|S1.mzML Peak area|S2.mzML Peak area',
      '17|150.25|1.5|50|60|500.5|0',
      '25|180.75|2.5|50|60|300|400',
    ),
    values: { 17: [500.5, NaN], 25: [300, 400] },
    scale: 'linear',
  },
  'QIIME 2 feature table': {
    text: tabs('#OTU ID|S1|S2|taxonomy', 'f1|3.0|0.0|k__Bacteria', 'f2|120.0|7.0|k__Archaea'),
    values: { f1: [3, 0], f2: [120, 7] },
    scale: 'counts',
  },
};
