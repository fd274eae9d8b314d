import { punctuated } from '../analysis/results/approach.ts';
import type { Clause, Note } from '../analysis/results/result.ts';
import { parameterChoice } from '../study/questions.ts';
import { withRemedy } from './remedies.ts';
import { writeFiles, type FileOptions } from './file-options.ts';
import { note, print, wasWarnedOf, type Call } from './terminal.ts';

export interface PrintOptions extends FileOptions {
  table?: string;
}

function describeNote({ level, text, ...remedy }: Note): string {
  return withRemedy(`${level === 'warning' ? 'Warning: ' : ''}${text}`, remedy);
}

export function printFinding({
  title,
  summary,
  design,
  approach,
  notes,
}: {
  title: string;
  summary: string;
  design?: string;
  approach: Clause[];
  notes: Note[];
}): void {
  note(`${title}. ${summary}`);
  if (design) note(`Design: ${design}.`);
  const choices = approach.flatMap(({ change }) =>
    change ? parameterChoice(change.label, change.parameters) : [],
  );
  const sentence = punctuated(approach)
    .map(({ text }) => text)
    .join(' ');
  if (sentence) note(withRemedy(sentence, { choices }));
  for (const item of notes) if (!wasWarnedOf(item.text)) note(describeNote(item));
}

export async function printResult(call: Call, resultId: string, options: PrintOptions): Promise<void> {
  const lines = await call('export.tableLines', { resultId, tableId: options.table });
  const { tables, figures, ...finding } = await call('result.outline', { resultId });
  printFinding(finding);
  if (tables.length > 1) note(`Tables (--table): ${tables.map(({ id }) => id).join(', ')}`);
  if (options.figure && figures.length > 1)
    note(`Figures (--figure-id): ${figures.map(({ id }) => id).join(', ')}`);
  await writeFiles(call, resultId, options);
  await print(lines);
}
