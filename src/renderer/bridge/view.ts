import { replaceEqualDeep } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { create } from 'zustand';
import type { ProjectView, WorkspaceView } from '../../engine/view.ts';
import { refreshLiveQueries } from './queries.ts';

/** The engine's latest word on the workspace: null when none is open, undefined until it has spoken. */
export const useView = create<{ view: WorkspaceView | null | undefined }>(() => ({ view: undefined }));

export function receiveView(view: WorkspaceView | null): void {
  // Unchanged parts keep their identity, so that what depends on them is not drawn again.
  useView.setState((state) => ({ view: replaceEqualDeep(state.view, view) }));
  refreshLiveQueries();
}

export function currentProject(): ProjectView | null {
  return useView.getState().view?.project ?? null;
}

export function isOfCells({ datasets }: ProjectView): boolean {
  return datasets.every(({ ofCells }) => ofCells);
}

export const ProjectContext = createContext<ProjectView | null>(null);

/** For components inside the workbench, which exists only while a project is open. */
export function useProject(): ProjectView {
  const project = use(ProjectContext);
  if (!project) throw new Error('No project is open');
  return project;
}
