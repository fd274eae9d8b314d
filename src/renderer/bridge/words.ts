import { use } from 'react';
import { OMICS_WORDS, sheetWords, type Words } from '../../study/words.ts';
import { currentProject, ProjectContext } from './view.ts';

const SHEET_WORDS = sheetWords();

/** For the window's own texts. A name that the user gave is put in afterwards, or between “ and ”. */
export function useWords(): Words {
  return use(ProjectContext)?.isSheet ? SHEET_WORDS : OMICS_WORDS;
}

/** The same, outside a component. */
export function currentWords(): Words {
  return currentProject()?.isSheet ? SHEET_WORDS : OMICS_WORDS;
}
