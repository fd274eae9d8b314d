import type { Download } from '../../contract/entities.ts';

export function dollars(amount: number): string {
  const digits = Number.isInteger(amount) ? 0 : 2;
  return amount.toLocaleString('en-US', {
    style: 'currency',
    currency: 'USD',
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export function day(time: string): string {
  return new Date(time).toLocaleDateString('en-US', { dateStyle: 'medium' });
}

export function moment(time: string): string {
  return new Date(time).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' });
}

export function computerKind(os: string): 'Mac' | 'PC' {
  return os.includes('Darwin') ? 'Mac' : 'PC';
}

export const SYSTEM_NAMES = { windows: 'Windows', mac: 'macOS', linux: 'Linux' } as const;

export function computerName({ sdk_os, arch }: Pick<Download, 'sdk_os' | 'arch'>): string {
  const names = sdk_os === 'mac' ? { arm64: 'Apple Silicon', x64: 'Intel' } : { arm64: 'Arm', x64: '' };
  return arch && names[arch] ? `${SYSTEM_NAMES[sdk_os]} (${names[arch]})` : SYSTEM_NAMES[sdk_os];
}
