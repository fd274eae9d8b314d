import { expect, test } from 'vitest';
import type { Constraint } from '../../src/study/groups/group.ts';
import { membersOf } from '../../src/study/groups/members.ts';
import { suggestGroups } from '../../src/study/groups/suggest.ts';
import { studyOf } from '../support/study.ts';

const study = studyOf(
  { CD4: [1, 2, NaN, 4, 5, 6] },
  {
    Batch: ['a', 'b', 'a', 'b', 'a', 'b'],
    Arm: ['Drug', 'Drug', 'Drug', 'Vehicle', 'Vehicle', ''],
    Age: [0, 30, '', 50, 60, 70],
    Seen: ['2024-01-31', '2024-02-01', '', '2024-02-29', '2024-03-01', '2023-02-10'],
  },
);
const members = (allOf: Constraint[], anyOf: Constraint[] = []) =>
  membersOf({ id: '', name: '', colour: '', allOf, anyOf }, study);
const drug: Constraint = { kind: 'category', attribute: 'Arm', levels: ['Drug'] };
const young: Constraint = { kind: 'range', attribute: 'Age', min: null, max: 50 };

test('bounds are inclusive, and a blank meets no constraint', () => {
  expect(members([young])).toEqual([0, 1, 3]);
  expect(members([{ kind: 'dates', attribute: 'Seen', from: '2024-02-01', to: '2024-02-29' }])).toEqual([
    1, 3,
  ]);
  expect(members([{ kind: 'symbol', symbol: 'CD4', min: null, max: 4 }])).toEqual([0, 1, 3]);
});

test('all dependent constraints must hold, and one independent one if there is any', () => {
  expect(members([])).toEqual([0, 1, 2, 3, 4, 5]);
  expect(members([drug, young])).toEqual([0, 1]);
  expect(members([], [drug, young])).toEqual([0, 1, 2, 3]);
  expect(members([{ kind: 'category', attribute: 'Batch', levels: ['b'] }], [drug, young])).toEqual([1, 3]);
});

test('the design column is suggested first, with its control as the reference, and numbers split at the median', () => {
  const suggested = suggestGroups(study.samples).map(({ groups }) =>
    groups.map(({ name, size }) => `${name}: ${size}`),
  );
  expect(suggested).toEqual([
    ['Vehicle: 2', 'Drug: 3'],
    ['a: 3', 'b: 3'],
    ['Age ≤ 50: 3', 'Age > 50: 2'],
  ]);
});
