/** What several features need to know of the engine and the project. */
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Definition } from '../../analysis/base/analysis.ts';
import type { MethodOutput } from '../../engine/methods/index.ts';
import { engineQuery, queryClient, useEngine } from './queries.ts';
import { useProject } from './view.ts';
import { inWords } from '../../study/words.ts';
import { currentWords, useWords } from './words.ts';

export type ProjectDetails = MethodOutput<'project.details'>;
export type Outline = MethodOutput<'result.outline'>;

const DEFINITIONS = { ...engineQuery('analysis.list', {}, { version: 'fixed' }), gcTime: Infinity };

export async function fetchDefinitions(): Promise<Definition[]> {
  return inWords(await queryClient.fetchQuery(DEFINITIONS), currentWords());
}

export function useDefinitions(): Definition[] | undefined {
  const { data } = useQuery(DEFINITIONS);
  const words = useWords();
  return useMemo(() => inWords(data, words), [data, words]);
}

export function useDefinition(id: string | undefined): Definition | undefined {
  return useDefinitions()?.find((definition) => definition.id === id);
}

export function useProjectDetails(): ProjectDetails | undefined {
  const { importId, edits } = useProject();
  return useEngine('project.details', {}, { version: JSON.stringify([importId, edits]) }).data;
}
