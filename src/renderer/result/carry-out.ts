import type { ParameterValues } from '../../analysis/base/parameters.ts';
import type { Action } from '../../study/questions.ts';
import { call } from '../bridge/call.ts';

/** What is left of an action for the next run. */
export interface RunChange {
  parameters?: ParameterValues;
  dataType?: string;
  dropShared?: boolean;
}

/** Stores the parts of an action that belong to the project, so that they are asked once. */
export async function carryOut(
  { parameters, meanings, request: { scale, ...request } = {} }: Action,
  dataType: string,
): Promise<RunChange> {
  if (meanings?.length) await call('study.edit', { meanings });
  if (scale) await call('project.setScale', { dataType: request.dataType ?? dataType, scale });
  return { ...request, parameters };
}
