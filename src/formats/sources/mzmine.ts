/** MZmine's feature lists: the legacy export, which GNPS takes too, and the modular one of versions 3 and 4. */
import { byColumns } from './columns.ts';
import { hasQuantity, intensitiesOf, quantity, takeColumns } from './quantities.ts';

/** In order of preference. */
const QUANTITIES = [
  quantity('Peak area', '(.+?)(?: filtered)? Peak area'),
  quantity('area', 'datafile (.+) area'),
  quantity('Peak height', '(.+?)(?: filtered)? Peak height'),
  quantity('height', 'datafile (.+) height'),
];
const MASSES = ['row m/z', 'mz'];
const NAMES = [
  'row identity (main ID)',
  'compound_db_identity:compound_name',
  'spectral_db_matches:compound_name',
];

export const mzMine = byColumns({
  name: 'MZmine feature list',
  recognises: (header) => header.hasAny(...MASSES) && hasQuantity(header, QUANTITIES),
  plan(table) {
    const { header } = table;
    const { columns, sampleName } = takeColumns(table, QUANTITIES);
    return {
      layout: 'symbols-in-rows',
      roles: header.roles({
        annotation: [...MASSES, 'row retention time', 'rt', ...NAMES],
        symbol: [header.column('row ID', 'id', ...MASSES)],
        values: columns,
      }),
      sampleName,
      ...intensitiesOf('MZmine'),
    };
  },
});
