import type { Attribute } from '../study/dataset.ts';
import type { ImportChoices, Layout, Role, Separator } from './choices.ts';

export interface ColumnSurvey {
  /** What `roles` calls it: its name, or "#3" where that is blank or repeated. */
  key: string;
  name: string;
  role: Role;
}

export interface TableSurvey {
  file: string;
  /** Such as "MaxQuant proteinGroups"; '' for a plain table. */
  format: string;
  separator: Separator;
  /** The file's first rows and columns, with their row numbers. */
  rows: { row: number; cells: string[] }[];
  /** The number of columns, of which only the first are listed. */
  width: number;
  /** The rest is absent where the layout could not be told. */
  layout?: Layout;
  headerRow?: number;
  columns?: ColumnSurvey[];
}

export interface SampleMatch {
  /** As the data file has it. */
  name: string;
  /** Null where it is left out. */
  id: string | null;
  /** Why the two were taken for one, where they differ. */
  how?: string;
}

/** How the files were understood, for display. A refusal carries what was known by then, as `details.survey`. */
export interface Survey {
  choices: ImportChoices;
  /** Every file and sheet in the folder that could be picked. */
  available: string[];
  dataFiles: string[];
  metadataFile?: string;
  metadataColumns: string[];
  sampleColumn?: string;
  sampleIds: string[];
  /** The metadata's columns as they were read, less the subjects. */
  attributes: (Omit<Attribute, 'values'> & { examples: string[] })[];
  isOneSheet?: true;
  tables: TableSurvey[];
  matches: SampleMatch[];
}
