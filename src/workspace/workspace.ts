import { isDeepStrictEqual } from 'node:util';
import { toReport } from '../common/errors.ts';
import type { Output } from '../analysis/results/result.ts';
import type { OpenOptions } from './connection.ts';
import { EMPTY_DOCUMENT, storable, without, type Import, type WorkspaceDocument } from './document.ts';
import type { Obstacle } from './file.ts';
import { History, type Step } from './history.ts';
import { Store, type OnWritten } from './store.ts';

/** Long enough for a new result to be drawn before the engine turns to writing it. */
const LAZY_SAVE_MS = 400;
const MOST_HELD_FOR_UNDO = 10;

/** Looking at another project is no work that could be lost. */
function isSameWork(one: WorkspaceDocument, other: WorkspaceDocument): boolean {
  return isDeepStrictEqual({ ...one, activeProjectId: null }, { ...other, activeProjectId: null });
}

/** An open workspace: its document with undo, saved after every change. */
export class Workspace {
  /** Why the latest changes are not in the file. They stay in memory, and each later change tries again. */
  saveProblem: string | null = null;
  /** What was wrong with the file when it was last looked at. */
  obstacle?: Obstacle;
  onChange: () => void = () => {};
  private readonly store = new Store();
  private history = new History(EMPTY_DOCUMENT);
  private lazySave?: NodeJS.Timeout;
  private readOnly = false;

  static open(path: string, options: OpenOptions = {}): Workspace {
    const workspace = new Workspace();
    workspace.history = new History(workspace.store.open(path, options));
    workspace.readOnly = options.readOnly ?? false;
    workspace.save();
    return workspace;
  }

  get document(): WorkspaceDocument {
    return this.history.current;
  }

  get path(): string | undefined {
    return this.store.path;
  }

  get undoLabels(): { undo: string | null; redo: string | null } {
    return this.history.labels;
  }

  importOf(id: string): Import {
    return this.store.hold(id) as Import;
  }

  outputOf(id: string): Output {
    return this.store.get(id) as Output;
  }

  addImport(data: Import, onWritten: OnWritten): Promise<string> {
    return this.store.addInTurns(data, onWritten);
  }

  /** A typed sheet is small, so it is written with the change that names it. */
  addSheet(data: Import): string {
    return this.store.add(data);
  }

  /** The caller names it in a change at once: a payload that no document names is dropped. */
  addOutput(output: Output): string {
    this.limitHeldOutputs();
    return this.store.add(output);
  }

  change(edit: Partial<WorkspaceDocument>, step?: Step & { lazily?: boolean }): void {
    this.history.change({ ...this.document, ...edit }, step);
    if (step?.lazily) this.saveSoon();
    else this.save();
    this.onChange();
  }

  travel(direction: 'undo' | 'redo'): void {
    this.history[direction]();
    this.save();
    this.onChange();
  }

  /**
   * Writes a new file and carries on in it. Undo starts afresh there. Resolves to the names of the projects and
   * results that had to be left out, because the old file no longer gave them up.
   */
  async saveAs(path: string, replace: boolean, onWritten: OnWritten): Promise<string[]> {
    let copied: WorkspaceDocument | undefined;
    let kept = this.document;
    // A change made while the copy was being written belongs in it too.
    while (copied !== this.document) {
      const mayReplace = replace || copied !== undefined;
      copied = this.document;
      kept = without(copied, await this.store.copyTo(path, storable(copied), mayReplace, onWritten));
    }
    clearTimeout(this.lazySave);
    this.store.moveTo(path);
    // The file has all of it, so the next save has nothing to write.
    this.store.written = storable(kept);
    this.history = new History(kept);
    this.readOnly = false;
    this.saveProblem = null;
    this.obstacle = undefined;
    this.onChange();
    return [
      ...copied.projects
        .filter((item) => !kept.projects.includes(item))
        .map(({ name }) => `the project “${name}”`),
      ...copied.results
        .filter((item) => !kept.results.includes(item))
        .map(({ name }) => `the result “${name}”`),
    ];
  }

  /** Saves what is waiting, looks at the file again, and announces what has changed in their state. */
  saveNow(): void {
    const before = [this.saveProblem, this.obstacle];
    this.save();
    if (!isDeepStrictEqual(before, [this.saveProblem, this.obstacle])) this.onChange();
  }

  close(): void {
    this.save();
    this.onChange = () => {};
    this.store.close();
  }

  /**
   * Undo reads a result back from the file. One that never got there, as on the free plan or in a quick run of
   * changes, is held in memory instead, so only the latest of those can come back. A saved one always can.
   */
  private limitHeldOutputs(): void {
    const results = this.history.reachable.flatMap((state) => state.results);
    const spare = new Set(results.map(({ outputId }) => outputId));
    for (const { outputId } of [...this.document.results, ...results.filter(({ saved }) => saved)])
      spare.delete(outputId);
    const oldest = new Set(
      this.store.unwrittenIds.filter((id) => spare.has(id)).slice(0, -MOST_HELD_FOR_UNDO),
    );
    this.history.rewrite((state) => without(state, oldest));
  }

  private save(): void {
    clearTimeout(this.lazySave);
    if (this.readOnly) return;
    const document = storable(this.document);
    const hasChanges = !isSameWork(document, this.store.written);
    const obstacle = (this.obstacle = this.store.obstacle());
    try {
      // With nothing to write, this still lets go of the outputs that undo can no longer reach.
      const isDue =
        !obstacle && (hasChanges || document.activeProjectId !== this.store.written.activeProjectId);
      this.store.save(isDue ? document : this.store.written, this.history.reachable);
      const isAtRisk = hasChanges || obstacle?.kind === 'gone' || obstacle?.kind === 'damaged';
      this.saveProblem = obstacle && isAtRisk ? obstacle.message : null;
    } catch (error) {
      this.saveProblem = hasChanges ? toReport(error).message : null;
    }
  }

  private saveSoon(): void {
    clearTimeout(this.lazySave);
    this.lazySave = setTimeout(() => this.saveNow(), LAZY_SAVE_MS);
  }
}
