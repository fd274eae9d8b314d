/** Stating, renaming and deriving columns. Each gives the new edits, or refuses. */
import { isDeepStrictEqual } from 'node:util';
import { refuse } from '../../common/errors.ts';
import { quoted, quotedList } from '../../common/wording.ts';
import { levelsOf, SUBJECT, type Attribute, type Scale, type Study } from '../../study/dataset.ts';
import { rewritten, type Formula } from '../../study/derived/formula.ts';
import { shown } from '../../study/derived/values.ts';
import { withMeanings, type ColumnChange, type DerivedColumn, type Edits } from '../../study/edits.ts';
import { levelOrder, referenceFirst } from '../../study/levels.ts';
import { attributeNamed, datasetOfType, indexOfName } from '../../study/lookup.ts';
import type { ColumnRole } from '../../study/meaning.ts';
import { newColumn, withColumnName, withFormula, withLevelsCalled } from '../../study/renaming.ts';
import { cellsOf } from '../../study/typing.ts';
import { studyDesign } from '../design.ts';
import type { Session } from '../session.ts';

function columnUnder(session: Session, edits: Edits, name: string): Attribute {
  return attributeNamed(session.studyWith(edits).samples, name);
}

/** As the column spells it. */
function levelNamed(column: Attribute, wanted: string): string {
  const levels = levelOrder(column);
  const index =
    column.type === 'numeric' ? levels.map(Number).indexOf(Number(wanted)) : indexOfName(levels, wanted);
  return (
    levels[index] ??
    refuse(`${quoted(column.name)} has no value ${quoted(wanted)}. Its values are ${quotedList(levels, 12)}.`)
  );
}

export function withStated(session: Session, edits: Edits, changes: readonly ColumnChange[]): Edits {
  const named = changes.map(({ column, meaning }) => ({
    column: columnUnder(session, edits, column).name,
    meaning,
  }));
  const stated = withMeanings(edits, named);
  const unfit = (column: string): boolean =>
    session.understanding(stated).misfits.some((misfit) => !misfit.edit && misfit.column === column);
  return withMeanings(
    edits,
    named.map(({ column, meaning }): ColumnChange => {
      // A column that does not fit is refused for that, and not for the levels that it lacks.
      if (unfit(column)) return { column, meaning };
      const [reference, event] = [meaning.reference, meaning.event].map(
        (level) => level && levelNamed(columnUnder(session, stated, column), level),
      );
      return { column, meaning: { ...meaning, reference, event } };
    }),
  );
}

/** Names are looked up without regard to case, and a column hides a symbol of its name. */
export function refuseTakenName({ samples, datasets }: Study, name: string, own?: string): void {
  const isSame = (other: string): boolean => other.toLowerCase() === name.toLowerCase();
  if (/[\r\n\t]/.test(name)) refuse('A column’s name must be one line.');
  if (
    ['Sample_ID', SUBJECT, ...samples.attributes.map((column) => column.name)].some(
      (other) => other !== own && isSame(other),
    )
  )
    refuse(`There is a column ${quoted(name)} already. Choose another name.`);
  if (datasets.some(({ symbols, ofColumns }) => !ofColumns && symbols.includes(name)))
    refuse(`${quoted(name)} is a symbol of the data. Choose another name for the column.`);
}

function roleInDesign(study: Study, name: string): ColumnRole | undefined {
  const { subject, batches } = studyDesign(study);
  return subject === name ? 'subject' : batches.includes(name) ? 'batch' : undefined;
}

/** The design is partly told from names, so a column that was the subject or a batch is stated to be. */
export function withName(session: Session, edits: Edits, old: string, name: string): Edits {
  if (old === name) return edits;
  if (old === SUBJECT) refuse(`${SUBJECT} pairs the samples, and keeps its name. Give it a label instead.`);
  const study = session.studyWith(edits);
  refuseTakenName(study, name, old);
  const renamed = withColumnName(edits, old, name);
  const role = roleInDesign(study, old);
  const isLost = role && role !== roleInDesign(session.studyWith(renamed), name);
  return isLost ? withMeanings(renamed, [{ column: name, meaning: { role } }]) : renamed;
}

/** Levels that take the same name are merged. Their order and reference stay as they were. */
export function withLevelNames(
  session: Session,
  edits: Edits,
  name: string,
  wanted: readonly { from: string; to: string }[],
): Edits {
  if (wanted.length === 0) return edits;
  const { column, source, cells } =
    session.understanding(edits).columns.find((edited) => edited.column.name === name) ??
    refuse(`There is no column ${quoted(name)}.`);
  const newNames = new Map(
    wanted.map(({ from, to }) => [column.levels?.includes(from) ? from : levelNamed(column, from), to]),
  );
  // A level may be spelt in several ways in the file.
  for (const [sample, value] of column.values.entries()) {
    const to = newNames.get(value);
    if (to !== undefined && !newNames.has(cells[sample])) newNames.set(cells[sample], to);
  }
  const earlier = new Map(
    edits.renamedLevels.filter((level) => level.column === name).map(({ from, to }) => [from, to]),
  );
  const own = levelsOf([...earlier.keys(), ...cellsOf(source), ...(source.levels ?? [])]).flatMap((from) => {
    const present = earlier.get(from) ?? from;
    const to = newNames.get(present) ?? present;
    return to === from ? [] : { column: name, from, to };
  });
  const renamed = {
    ...withLevelsCalled(edits, name, newNames),
    renamedLevels: [...edits.renamedLevels.filter((level) => level.column !== name), ...own],
  };
  const isWorded = wanted.some(({ to }) => Number.isNaN(Number(to)));
  const typed =
    column.type === 'numeric' && isWorded
      ? withMeanings(renamed, [{ column: name, meaning: { type: 'category' } }])
      : renamed;
  const after = columnUnder(session, typed, name);
  const lost = column.values.findIndex((value, sample) => value !== '' && after.values[sample] === '');
  if (lost >= 0)
    refuse(
      `${quoted(newNames.get(column.values[lost]) ?? '')} would be read as a missing value. Choose another name for the level.`,
    );
  const called = (levels: string[]): string[] =>
    levelsOf(levels.map((level) => newNames.get(level) ?? level));
  const [order, [reference]] = [called(levelOrder(column)), called(referenceFirst(column))];
  if (isDeepStrictEqual(order, levelOrder(after)) && reference === referenceFirst(after)[0]) return typed;
  return withMeanings(typed, [{ column: name, meaning: { levels: order } }]);
}

/** With `replaces`, that derived column takes the name and the formula. */
export function withDerived(
  session: Session,
  edits: Edits,
  { name, formula }: DerivedColumn,
  replaces?: string,
): Edits {
  if (replaces === undefined) {
    refuseTakenName(session.studyWith(edits), name);
    return { ...edits, derived: [...edits.derived, { ...newColumn(edits, name), formula }] };
  }
  if (!edits.derived.some((column) => column.name === replaces))
    refuse(`${quoted(replaces)} is not a derived column.`);
  const renamed = withName(session, edits, replaces, name);
  return {
    ...renamed,
    derived: renamed.derived.map((column) => (column.name === name ? { ...column, formula } : column)),
  };
}

/** Formulas may name a column in any letter case. Stored, they spell it as it is, so that they follow a new name. */
export function withExactNames(session: Session, edits: Edits): Edits {
  const { derivations } = session.understanding(edits);
  const derived = edits.derived.map((column) => {
    const variables = derivations.find(({ name }) => name === column.name)?.variables;
    return withFormula(column, (part) =>
      part.kind === 'name' ? { ...part, name: variables?.get(part.name)?.column?.name ?? part.name } : part,
    );
  });
  return derived.every((column, index) => column === edits.derived[index]) ? edits : { ...edits, derived };
}

/** A formula takes a symbol's values as read, and on some scales that would give a wrong number unnoticed. */
export function refuseRawSymbols(session: Session, edits: Edits, name: string): void {
  const derivation = session.understanding(edits).derivations.find((other) => other.name === name);
  if (!derivation) return;
  const scaleOf = (part: Formula): Scale | undefined => {
    const variable = part.kind === 'name' ? derivation.variables.get(part.name) : undefined;
    return variable && !variable.column
      ? datasetOfType(session.study, variable.dataset.dataType).scale
      : undefined;
  };
  // One gene against another of the same sample does not depend on its depth.
  const isQuotient = (part: Formula): boolean =>
    part.kind === 'call' && part.name === '/' && part.args.every((term) => countsIn(term));
  const countsIn = (part: Formula): Formula | undefined =>
    part.kind !== 'call'
      ? scaleOf(part) === 'counts'
        ? part
        : undefined
      : isQuotient(part)
        ? undefined
        : part.args.map(countsIn).find(Boolean);
  const counted = countsIn(derivation.formula);
  if (counted)
    refuse(
      `${shown(counted)} holds raw counts, which differ by each sample’s sequencing depth. Divide it by another gene, or choose it as a variable of the analysis, which scales it.`,
    );
  rewritten(derivation.formula, (part) => {
    if (part.kind !== 'call') return part;
    const isLogged = (term: Formula): boolean => scaleOf(term) === 'log2' || scaleOf(term) === 'ct';
    const logged = part.args.slice(0, 1).find(isLogged);
    if (logged && part.name === '/' && part.args.every(isLogged))
      refuse(
        `${part.args.map(shown).join(' and ')} are on a log scale. For the log of their ratio, subtract one from the other.`,
      );
    if (logged && ['log2', 'log10', 'ln'].includes(part.name))
      refuse(`${shown(logged)} is on a log scale already. Use it as it is.`);
    if (logged && ['ratio', 'percent'].includes(part.name))
      refuse(
        `${shown(logged)} is on a log scale, where a ratio is no fold change. Take its difference from control instead.`,
      );
    return part;
  });
}
