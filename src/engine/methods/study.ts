import { z } from 'zod';
import { refuse } from '../../common/errors.ts';
import { quoted, quotedList } from '../../common/wording.ts';
import type { Attribute } from '../../study/dataset.ts';
import { withMeanings, type ColumnChange } from '../../study/edits.ts';
import { levelOrder } from '../../study/levels.ts';
import { attributeNamed, indexOfName } from '../../study/lookup.ts';
import { columnChangeSchema } from '../../workspace/edits-schema.ts';
import { defineMethod } from '../method.ts';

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

export const STUDY_METHODS = {
  /** States what columns mean, as one step that can be undone. Nothing changes if a column's values do not allow it. */
  'study.edit': defineMethod({
    input: z.object({ meanings: z.array(columnChangeSchema).min(1) }),
    entitlement: null,
    handle({ meanings }, { session }) {
      const named = meanings.map(({ column, meaning }) => ({
        column: attributeNamed(session.study.samples, column).name,
        meaning,
      }));
      const { samples } = session.studyWith(withMeanings(session.project.edits, named));
      const spelt = named.map(({ column, meaning }): ColumnChange => {
        const [reference, event] = [meaning.reference, meaning.event].map(
          (level) => level && levelNamed(attributeNamed(samples, column), level),
        );
        return { column, meaning: { ...meaning, reference, event } };
      });
      session.changeProject(
        { edits: withMeanings(session.project.edits, spelt) },
        { label: 'change a column' },
      );
    },
  }),
};
