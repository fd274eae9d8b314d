/** Words that people and registries write where they have no value. */
import { absenceOf } from './numbers.ts';

/** Among words, "None", "ND" and "-" can be levels: no treatment, a normal diet, negative. */
const PROGRAM_BLANK = /^(NA|n\/a|#N\/A|<NA>|NaN|nan|NULL|null|N\/A)$/;
/** As The Cancer Genome Atlas and the Genomic Data Commons write them. */
export const REGISTRY_BLANK = /^(\[(not [a-z ]+|unknown|discrepancy|pending)\]|'--)$/i;
const UNKNOWN =
  /^[[(<]?(unknown|unk|unkn|n\/?k|(not|un)[ _-]?(available|applicable|assessed|collected|determined|done|evaluable|evaluated|known|measured|performed|recorded|reported|specified|stated|tested)|no (data|result|sample|value( entered)?|answer)|(i )?don['’]?t know|dk|(patient )?(refused|declined)( to answer)?|prefer not to (say|answer)|pending|tbd|qns|lost|\?+|n\.?\/?[am]\.?)[\])>]?\.?$/i;

const GENOTYPE_NAME = /geno|allele|zygos|mutant|mutation|knock.?out|strain/i;
const GENOTYPE = /^(wt|wild[ _-]?type|het(ero.*)?|hom(o.*)?|ko|flox(ed)?|non[ _-]?null|\S+\/[-+]|fl\/fl)$/i;
const KNOCKOUT = /^(hom(o.*)?|ko|-\/-)$/i;
const PLACE_NAME = /region|continent|country|market/i;
/** Neuraminidase and noradrenaline keep this company. */
const BESIDE_NA = /^(HA|DA|ACh|5-?HT)$/;

export function saysUnknown(text: string): boolean {
  return (UNKNOWN.test(text) && absenceOf(text) !== 'below-limit') || REGISTRY_BLANK.test(text);
}

/** Among numbers or dates. "None" and "nil" may be a dose of nothing, and so are not. */
export function standsForNoNumber(text: string): boolean {
  return (
    saysUnknown(text) || ((absenceOf(text) ?? 'below-limit') !== 'below-limit' && !/^(none|nil)$/i.test(text))
  );
}

function isPlainlyLevel(word: string, name: string, others: readonly string[]): boolean {
  if (!others.some((level) => /\p{L}|[-+]\/[-+]/u.test(level))) return false;
  if (word === 'NA')
    return (
      others.every((level) => /^[A-Z\d-]{2,5}$|^ACh$/.test(level)) &&
      (PLACE_NAME.test(name) || others.some((level) => BESIDE_NA.test(level)))
    );
  // A database's NULL is in capitals. Without its null, a column of one other level would say nothing.
  if (word === 'NULL')
    return (
      others.every((level) => GENOTYPE.test(level)) &&
      (others.length === 1 || !others.some((level) => KNOCKOUT.test(level)))
    );
  return (
    word === 'null' &&
    (GENOTYPE_NAME.test(name) ||
      others.some((level) => GENOTYPE.test(level)) ||
      (others.length === 1 && /^(control|ctrl|present|positive|normal)$/i.test(others[0])))
  );
}

/** Those of a column's distinct cells that are blank whatever its type. The user has said that the `kept` are not. */
export function blankWords(name: string, levels: readonly string[], kept: readonly string[]): Set<string> {
  const isBlank = (level: string): boolean => PROGRAM_BLANK.test(level) || REGISTRY_BLANK.test(level);
  const others = levels.filter((level) => !isBlank(level));
  return new Set(
    levels.filter((level) => isBlank(level) && !kept.includes(level) && !isPlainlyLevel(level, name, others)),
  );
}
