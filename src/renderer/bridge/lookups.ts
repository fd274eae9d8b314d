/** What several features need to know of the engine and the project. */
import { useQuery } from '@tanstack/react-query';
import type { Definition } from '../../analysis/base/analysis.ts';
import type { MethodOutput } from '../../engine/methods/index.ts';
import { engineQuery, queryClient, useEngine } from './queries.ts';
import { useProject } from './view.ts';

export type ProjectDetails = MethodOutput<'project.details'>;
export type Outline = MethodOutput<'result.outline'>;

const DEFINITIONS = { ...engineQuery('analysis.list', {}, { version: 'fixed' }), gcTime: Infinity };

export function fetchDefinitions(): Promise<Definition[]> {
  return queryClient.fetchQuery(DEFINITIONS);
}

export function useDefinitions(): Definition[] | undefined {
  return useQuery(DEFINITIONS).data;
}

export function useDefinition(id: string | undefined): Definition | undefined {
  return useDefinitions()?.find((definition) => definition.id === id);
}

export function useProjectDetails(): ProjectDetails | undefined {
  const { importId, edits } = useProject();
  return useEngine('project.details', {}, { version: JSON.stringify([importId, edits]) }).data;
}
