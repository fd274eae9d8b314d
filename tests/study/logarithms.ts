import { NO_EDITS } from '../../src/study/edits.ts';
import { understand } from '../../src/study/understand.ts';
import { studyOf } from '../support/study.ts';

/** Each treated animal has eight times the titre of a control. */
export function sheetOfLogarithms() {
  const titres = [1, 8].flatMap((fold) => [110, 230, 150.5, 90].map((titre) => fold * titre));
  const { samples } = studyOf(
    { titres },
    {
      Arm: titres.map((_, at) => (at < 4 ? 'Control' : 'Treated')),
      Titre: titres,
      'Burden (Log₁₀ CFU)': titres.map(Math.log10),
    },
  );
  return understand(
    { samples, datasets: [] },
    { ...NO_EDITS, derived: [{ name: 'Logged', formula: 'ln(Titre)' }] },
  );
}
