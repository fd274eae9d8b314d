import { nameKey } from './cells/spellings.ts';

/** The usual references of qPCR, as `nameKey` gives them. All are abundant, and are put in a panel for no other reason. */
const REFERENCE_GENE =
  /^(h|m|r)?(gapdh?|actb|(b|beta|β)actin|(rna?)?18s\d?(rrna)?|hprt1?|rplp0|36b4|tbp|ppia|gusb|ywhaz|rpl13a|rpl32|rp49|b2m|(rn)?u6(b|snrna)?|rnu4[48])(c[tq])?$/;

export function isReferenceGene(symbol: string): boolean {
  return REFERENCE_GENE.test(nameKey(symbol));
}

/** The annotation that is filled for the genes which a qPCR run itself names as its references. */
export const ENDOGENOUS_CONTROL = 'Endogenous control';
