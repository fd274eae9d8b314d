import { describe, expect, test } from 'vitest';
import type { Imported } from '../../src/formats/data-folder.ts';
import { readDate } from '../../src/study/cells/dates.ts';
import { attributesOf, notesOf, read } from './folders.ts';

const columnsOf = ({ study }: Imported) =>
  Object.fromEntries(study.samples.attributes.map((column) => [column.name, column]));

describe('REDCap’s data dictionary', () => {
  const dictionary = `"Variable / Field Name","Form Name","Section Header","Field Type","Field Label","Choices, Calculations, OR Slider Labels","Field Note","Text Validation Type OR Show Slider Number"
pid,entry,,text,Participant,,,integer
arm,entry,,radio,<p><b>Arm</b></p>,"2, Exercise, daily | 1, Usual care",,
falls,entry,,text,Falls last year,,,integer
smokes,entry,,yesno,Smokes?,,,
aids,entry,,checkbox,Aids,"1, Stick | -9, Other",,
happy,entry,,dropdown,I am happy,"1, Disagree | 2, Neutral | 3, Agree | 9, Don't know",,
`;
  const raw = 'pid,arm,falls,smokes,aids___1,aids____9,happy\n1,2,0,1,1,0,3\n2,1,2,0,0,0,9\n3,UNK,1,,0,1,1\n';

  test('gives a raw export its labels, levels and types', async () => {
    const imported = await read({ 'Falls_DATA_2024.csv': raw, 'Falls_DataDictionary_2024.csv': dictionary });
    expect(columnsOf(imported)).toMatchObject({
      arm: {
        label: 'Arm',
        type: 'category',
        levels: ['Usual care', 'Exercise, daily'],
        values: ['Exercise, daily', 'Usual care', ''],
      },
      falls: { label: 'Falls last year', type: 'numeric', isQuantity: true },
      smokes: { levels: ['No', 'Yes'], values: ['Yes', 'No', ''] },
      aids____9: { label: 'Aids: Other', values: ['No', 'No', 'Yes'] },
      happy: {
        type: 'ordered',
        levels: ['Disagree', 'Neutral', 'Agree'],
        values: ['Agree', "Don't know", 'Disagree'],
      },
    });
    expect(imported.receipt.files.map(({ layout }) => layout)).toContain('REDCap data dictionary; 6 fields');
  });

  test('orders the levels of an export of labels', async () => {
    const labels = 'Participant,Arm\n1,"Exercise, daily"\n2,Usual care\n';
    const imported = await read({ 'export.csv': labels, 'fields.csv': dictionary });
    expect(columnsOf(imported).Arm.levels).toEqual(['Usual care', 'Exercise, daily']);
  });

  test('describes an export that serves as the table of samples', async () => {
    const imported = await read(
      { 'Metadata.csv': raw, 'DataDictionary.csv': dictionary, 'Data.csv': 'Symbol,1,2,3\nIL6,1.5,2,3\n' },
      { sampleColumn: 'pid' },
    );
    expect(attributesOf(imported).smokes).toEqual(['Yes', 'No', '']);
  });
});

describe('Qualtrics’ previews', () => {
  const survey = (...statuses: string[]) =>
    [
      'StartDate,Status,Finished,ResponseId,Q1',
      'Start Date,Response Type,Finished,Response ID,Your age',
      '"{""ImportId"":""startDate""}",,,,',
      ...statuses.map((status, at) => `2024-03-15,${status},1,R_${at},${30 + at}`),
      '',
    ].join('\n');

  test.each([
    ['Survey Preview', 'IP Address', 'Survey Test', 'Imported'],
    ['1', '0', '2', '4'],
  ])('are left out: %s', async (...statuses) => {
    const imported = await read({ 'survey.csv': survey(...statuses) });
    expect(attributesOf(imported).Q1).toEqual(['31', '33']);
    expect(notesOf(imported)).toContain('Left out 2 responses');
  });

  test('are kept on request', async () => {
    const imported = await read({ 'survey.csv': survey('1', '0') }, { keepPreviews: true });
    expect(attributesOf(imported).Q1).toEqual(['30', '31']);
  });

  test('are kept where there is nothing else', async () => {
    const imported = await read({ 'survey.csv': survey('2', '2') });
    expect(attributesOf(imported).Q1).toEqual(['30', '31']);
    expect(notesOf(imported)).toContain('warning: Qualtrics marks every response');
  });
});

test.each([
  '2024年3月15日',
  '2024年03月15日(金)',
  '2024年3月15日 9:30',
  '2024년 3월 15일',
  '2024. 3. 15.',
  '令和6年3月15日',
])('%s is a date', (text) => expect(readDate(text, 'day-first')).toBe('2024-03-15'));

test.each(['2024年2月30日', '24年3月15日', '2024年3月', '未定6年3月15日'])('%s is none', (text) =>
  expect(readDate(text, 'day-first')).toBeUndefined(),
);
