import { SUBJECT } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { indexOfName } from '../../../study/lookup.ts';
import type { Parameter } from '../../base/parameters.ts';
import type { Note } from '../../results/result.ts';
import { listOf, plural } from '../../../common/wording.ts';
import {
  asCategories,
  isNumeric,
  scoresOf,
  type Cohort,
  type Variable,
  type VariableReader,
} from './variables.ts';

const EVENT_VALUE = {
  type: 'text',
  label: 'Value that means the event',
  help: 'Every other value counts as no event. It can stay empty for codes such as 0 and 1, no and yes, or alive and dead.',
} as const satisfies Parameter;

export const FOLLOW_UP = {
  time: {
    type: 'variables',
    single: true,
    required: true,
    label: 'Follow-up time',
    help: 'The time to the event or, without one, to the last contact.',
  },
  event: {
    type: 'variables',
    single: true,
    required: true,
    label: 'Event',
    help: 'The column that says whether follow-up ended with the event.',
  },
  eventValue: EVENT_VALUE,
} as const satisfies Record<string, Parameter>;

export const BINARY_OUTCOME = {
  outcome: {
    type: 'variables',
    single: true,
    required: true,
    label: 'Outcome',
    help: 'The column that says who has the condition or the event.',
  },
  eventValue: EVENT_VALUE,
} as const satisfies Record<string, Parameter>;

export interface Events {
  /** 1, 0 or NaN per sample in play. */
  events: Float64Array;
  /** Such as "status = 2". */
  meaning: string;
  notes: Note[];
}

export function eventsOf(variable: Variable, wanted: string): Events {
  const { name, levels, values } = asCategories(variable);
  const value = wanted === '' ? variable.usualEvent : isNumeric(variable) ? String(Number(wanted)) : wanted;
  const level = indexOfName(levels, value ?? '');
  if (value === undefined || (wanted !== '' && level < 0))
    refuse(
      `Say which value of “${name}” means the event (--event-value). Its values are ${listOf(levels, 12)}.`,
    );
  const meaning = `${name} = ${levels[level] ?? value}`;
  const others = levels.filter((_, index) => index !== level);
  const isDoubtful = (wanted === '' && value === '2') || others.length > 1;
  const text = `${meaning} was taken for the event, and ${listOf(others) || 'any other value'} for none.`;
  return {
    events: values.map((index) => (Number.isNaN(index) ? NaN : Number(index === level))),
    meaning,
    notes: [
      isDoubtful
        ? { level: 'warning', text: `${text} If that is wrong, enter the value that means the event.` }
        : { level: 'info', text },
    ],
  };
}

export interface FollowUp extends Events {
  times: Float64Array;
  timeLabel: string;
}

export async function followUpOf(
  { samples, columns, parameters }: Cohort & { parameters: Record<keyof typeof FOLLOW_UP, string> },
  reader: VariableReader,
): Promise<FollowUp> {
  const time = await reader.one(parameters.time);
  const times = scoresOf({ ...time, ranked: 0 });
  const negative = times.findIndex((value) => value < 0);
  if (negative >= 0)
    refuse(
      `“${time.name}” is ${times[negative]} for ${samples.ids[columns[negative]]}, and a follow-up time cannot be negative. Correct it or, if it is a code for a missing value, say so in the import.`,
    );
  return {
    times,
    timeLabel: time.label,
    ...eventsOf(await reader.one(parameters.event), parameters.eventValue),
  };
}

/** Says who was left out for a missing value, and warns where one person counts as several. */
export function caseNotes({ samples, columns }: Cohort, cases: readonly number[]): Note[] {
  const used = new Set(cases);
  const dropped = columns.filter((_, place) => !used.has(place)).map((sample) => samples.ids[sample]);
  const subjects = samples.attributes.find(({ name }) => name === SUBJECT)?.values ?? [];
  const named = cases.map((place) => subjects[columns[place]]).filter(Boolean);
  const people = new Set(named).size;
  const notes: Note[] = [];
  if (dropped.length > 0)
    notes.push({
      level: 'info',
      text: `${plural(dropped.length, 'sample was', 'samples were')} left out for a missing value: ${listOf(dropped)}.`,
    });
  if (people < named.length)
    notes.push({
      level: 'warning',
      text: `The ${plural(named.length, 'sample')} come from ${plural(people, 'subject')} but are treated as independent, which makes p-values too small. Choose a group with one sample for each subject, such as the first visit.`,
    });
  return notes;
}
