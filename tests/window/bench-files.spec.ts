import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PRISM_TABLES, prismFile } from '../formats/bench-files.ts';
import { button, expect, test } from './fixture.ts';

test('a Prism file asks for its table and its subjects, and opens', async ({
  stars: { page, willPick },
  home,
}) => {
  const file = join(home, 'Growth.pzfx');
  writeFileSync(file, prismFile(PRISM_TABLES.column, PRISM_TABLES.xy));
  await willPick(file);
  await button(page, 'Open a data folder').click();
  await expect(page.getByRole('alert')).toContainText('Which table');
  await button(page, 'Data 1').click();
  await expect(page.getByRole('alert')).toContainText('subcolumn');
  await button(page, 'Yes, the same one each time').click();
  await expect(page.getByRole('dialog')).toContainText('Prism table “Data 1”; 8 rows');
});
