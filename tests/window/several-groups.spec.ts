import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rowOf as valuesOf } from '../../src/study/dataset.ts';
import { timeCourse } from '../analysis/anova/designs.ts';
import { expect, expectDrawn, importAndCompare, resultOf, startAnalysis, test } from './fixture.ts';

function writeTimeCourse(folder: string): string {
  const { samples, datasets } = timeCourse(600);
  const [{ symbols, matrix }] = datasets;
  const columns = samples.attributes.filter(({ name }) => ['Mouse', 'Group'].includes(name));
  const write = (name: string, lines: unknown[][]) => writeFileSync(join(folder, name), lines.join('\n'));
  mkdirSync(folder);
  write('Metadata.csv', [
    ['Sample_ID', ...columns.map(({ name }) => name)],
    ...samples.ids.map((id, at) => [id, ...columns.map(({ values }) => values[at])]),
  ]);
  write('Data.csv', [
    ['Symbol', ...samples.ids],
    ...symbols.map((symbol, row) => [symbol, ...valuesOf(matrix, row).map((value) => value + 10)]),
  ]);
  return folder;
}

test('a time course gets an ANOVA within mice, contrasts with a control, and clusters of profiles', async ({
  stars,
  home,
}) => {
  const { page } = stars;
  const figures = page.getByRole('group', { name: 'Figures' });
  await importAndCompare(stars, writeTimeCourse(join(home, 'course')));
  await expect(resultOf(page)).toContainText('blocked by Mouse');

  await startAnalysis(page, 'Each group against a control');
  await expect(figures).toContainText('UpSet');
  await page.getByLabel('Control', { exact: true }).selectOption('Day 0');
  await expect(figures).toContainText('Venn');

  await startAnalysis(page, 'Trend over time or dose');
  await expect(resultOf(page)).toContainText('have a linear trend along Group');
  await page.getByLabel('Look for', { exact: true }).selectOption('any');
  await expect(resultOf(page)).toContainText(/symbols change along Group .*, in 4 clusters/);
  await expectDrawn(page);
});
