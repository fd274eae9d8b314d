import { desktop } from '../bridge/call.ts';

const filters = [{ name: 'Stars workspace', extensions: ['starsdata'] }];

export function pickWorkspace(): Promise<string | null> {
  return desktop('pickFile', { title: 'Open a workspace', filters });
}

export function pickWorkspacePath(name: string): Promise<string | null> {
  return desktop('pickSavePath', { title: 'Save the workspace as', name, filters });
}
