import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { fromBridge, toBridge } from '../common/bridged.ts';
import type { Bridge, Reply, WindowEvent } from './messages.ts';

const waiting = new Map<string, (reply: Reply) => void>();
ipcRenderer.on('reply', (_, id: string, reply: Reply) => waiting.get(id)?.(toBridge(reply)));

function call(id: string, name: string, input: unknown): Promise<Reply> {
  return new Promise<Reply>((resolve, reject) => {
    waiting.set(id, resolve);
    ipcRenderer.invoke('call', id, name, fromBridge(input)).catch(reject);
  }).finally(() => waiting.delete(id));
}

const bridge: Bridge = {
  call,
  cancel: (id) => void ipcRenderer.invoke('cancel', id),
  desktop: (name, input) => ipcRenderer.invoke('desktop', name, input),
  drop: (file) => void ipcRenderer.invoke('drop', webUtils.getPathForFile(file as File)),
  listen: (listener) => void ipcRenderer.on('event', (_, event: WindowEvent) => listener(toBridge(event))),
};

contextBridge.exposeInMainWorld('stars', bridge);
