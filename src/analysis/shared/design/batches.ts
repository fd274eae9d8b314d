import type { Input } from '../../base/analysis.ts';
import type { Attribute } from '../../../study/dataset.ts';
import { namesIn } from '../../base/variable-names.ts';
import type { Note } from '../../results/result.ts';
import { marginsOf } from '../../stats/contingency.ts';
import { sum } from '../../stats/descriptives.ts';
import { chiSquaredUpperTail } from '../../stats/distributions.ts';
import { parameterChoice } from '../../../study/questions.ts';
import { findBatches } from '../../../study/design-batches.ts';

/** Cramér's V from which batches count as uneven. */
const STRONG = 0.5;

/** A row for each batch, with its number of samples in each group. Blanks are left out. */
function crossTable({ values }: Attribute, groups: Input['groups']): number[][] {
  const rows = new Map<string, number[]>();
  groups.forEach(({ members }, group) => {
    for (const member of members.filter((sample) => values[sample] !== '')) {
      const row = rows.get(values[member]) ?? groups.map(() => 0);
      row[group]++;
      rows.set(values[member], row);
    }
  });
  return [...rows.values()];
}

function judge(table: number[][]): 'confounded' | 'uneven' | undefined {
  const [batchSizes, groupSizes] = marginsOf(table);
  const samples = sum(batchSizes);
  const groups = groupSizes.filter((size) => size > 0).length;
  // A column that is different for most samples names no batches.
  if (table.length < 2 || groups < 2 || table.length > samples / 2) return undefined;
  if (table.every((row, batch) => row.includes(batchSizes[batch]))) return 'confounded';
  const ratios = table.flatMap((row, batch) =>
    row.map((count, group) => count && (count * count) / (batchSizes[batch] * groupSizes[group])),
  );
  const chiSquared = samples * (sum(ratios) - 1);
  const isStrong = chiSquared >= STRONG ** 2 * samples * (Math.min(table.length, groups) - 1);
  return isStrong && chiSquaredUpperTail(chiSquared, (table.length - 1) * (groups - 1)) < 0.05
    ? 'uneven'
    : undefined;
}

/** `defining` names the columns that the groups are made from, which differ between them on purpose. A column that an option names is in the model. */
export function batchWarnings(
  { samples, design, groups, parameters, prepared }: Input,
  defining: ReadonlySet<string>,
  isTested: boolean,
): Note[] {
  const batches = design?.batches ?? findBatches(samples, undefined).map(({ name }) => name);
  return samples.attributes.flatMap((attribute): Note | Note[] => {
    const { name } = attribute;
    if (
      defining.has(name) ||
      Object.values(parameters).some((value) => typeof value === 'string' && namesIn(value).includes(name)) ||
      !(batches.includes(name) || name === prepared?.steps.removeBatch)
    )
      return [];
    const verdict = judge(crossTable(attribute, groups));
    if (verdict === 'confounded')
      return {
        level: 'warning',
        text: `${name} is confounded with the groups: no two groups share one of its levels. Any difference may come from ${name}, and no analysis can tell.`,
      };
    if (!verdict || !isTested) return [];
    const choices =
      'adjust' in parameters
        ? [parameterChoice(`Adjust for ${name}`, { adjust: name, test: 'moderated' })]
        : undefined;
    return {
      level: 'warning',
      text: `The groups are spread unevenly over ${name}, so its effect can pass for theirs unless the test adjusts for it.`,
      choices,
    };
  });
}
