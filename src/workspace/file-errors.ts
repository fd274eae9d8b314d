import { basename, dirname } from 'node:path';
import { StarsError } from '../common/errors.ts';

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function isFull(error: unknown): boolean {
  return /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL)/.test(codeOf(error));
}

export function isBusy(error: unknown): boolean {
  return /^SQLITE_(BUSY|LOCKED)/.test(codeOf(error));
}

/** Says why a file could not be written, and what to do. Faults of any other kind pass through. */
export function explainWriteFailure(error: unknown, path: string): unknown {
  const code = codeOf(error);
  const cannot = (why: string): StarsError =>
    new StarsError('cannot-write', `“${basename(path)}” could not be written: ${why}`);
  if (isFull(error)) return cannot('the disk is full. Free some space, or choose another disk.');
  if (isBusy(error)) return cannot('another program is using it. Try again when that has finished.');
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code))
    return cannot('it was damaged or cut off while it was open. Save your work under another name.');
  if (/^(EBUSY|ETXTBSY)/.test(code))
    return cannot('another program, such as Excel, has it open. Close it there and try again.');
  if (/^E(ACCES|ROFS)/.test(code))
    return cannot(`the folder ${dirname(path)} is read-only. Choose another folder.`);
  // Windows reports a file that is open elsewhere as EPERM.
  if (/^(EPERM|SQLITE_READONLY|SQLITE_PERM)/.test(code)) {
    return cannot(
      `it is open in another program, or it or the folder ${dirname(path)} is read-only. Close it there, or choose another folder.`,
    );
  }
  if (/^(ENOENT|ENOTDIR|SQLITE_CANTOPEN)/.test(code))
    return cannot(`the folder ${dirname(path)} does not exist or is read-only. Choose another folder.`);
  if (code === 'EISDIR') return cannot('a folder has that name. Choose another name.');
  if (code === 'ENAMETOOLONG') return cannot('the name is too long. Choose a shorter one.');
  if (/^(EIO|SQLITE_IOERR)/.test(code))
    return cannot('the disk is full or did not answer. Check it, or choose another disk.');
  return error;
}

export function notAWorkspace(path: string): StarsError {
  return new StarsError(
    'bad-file',
    `“${basename(path)}” is not a Stars workspace. Choose a .starsdata file that Stars made, or a data folder.`,
  );
}

export function damaged(path: string, detail: string): StarsError {
  return new StarsError(
    'bad-file',
    `“${basename(path)}” is damaged or was cut off (${detail}). It was left as it is. Copy it again from where it came, or restore it from a backup.`,
  );
}

export function explainReadFailure(error: unknown, path: string): unknown {
  const code = codeOf(error);
  if (code === 'SQLITE_NOTADB') return notAWorkspace(path);
  if (isBusy(error))
    return new StarsError(
      'bad-file',
      `Another program is writing to “${basename(path)}”. Try again when it has finished.`,
      { isBusy: true },
    );
  if (code === 'SQLITE_READONLY_ROLLBACK')
    return new StarsError(
      'bad-file',
      `Stars was stopped while saving “${basename(path)}”, and cannot go back to its last saved state because it is read-only. Copy it and “${basename(path)}-journal” to a folder of your own, and open it there.`,
    );
  if (/^(E[A-Z]+$|SQLITE_(CANTOPEN|PERM|IOERR))/.test(code))
    return new StarsError(
      'bad-file',
      `${path} could not be opened. Check that it is a file, and that you may read it.`,
    );
  if (code === 'SQLITE_CORRUPT') return damaged(path, 'part of it cannot be read');
  if (code.startsWith('SQLITE_') || error instanceof SyntaxError)
    return damaged(path, (error as Error).message);
  return error;
}
