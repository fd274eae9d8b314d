import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inlineCompute } from '../../src/common/compute.ts';
import { attributeNamed } from '../../src/study/lookup.ts';
import { numbersOf } from '../../src/analysis/results/result.ts';
import { readDataFolder, type Imported } from '../../src/formats/data-folder.ts';
import { answerScale } from '../../src/study/cells/answer-scales.ts';
import { hasPublicData, PUBLIC_DATA } from '../support/public-data.ts';
import { sample } from '../support/samples.ts';
import { analyse, rowsOf } from '../support/study.ts';
import { notesOf, read, refusalOf, tabs, valuesOf } from './folders.ts';

const column = ({ study }: Imported, name: string) => attributeNamed(study.samples, name);
const VISITS = 'Patient,Visit,Age,Pain,Score\nA,Pre,50,Mild,3\nB,Pre,-99,severe,888\nA,Post,50,None,4\n';

test.each([
  ['Agree|Strongly agree|Neutral|Don’t know', 'Strongly disagree|Disagree|Neutral|Agree|Strongly agree'],
  ['Very likely|Somewhat unlikely', 'Very unlikely|Somewhat unlikely|Somewhat likely|Very likely'],
  ['Often|never', 'Never|Rarely|Sometimes|Often|Always'],
  ['> 60|18-29|45-60|< 18', '< 18|18-29|45-60|> 60'],
  ['$150,000+|$25,000 - $49,999|$0 - $24,999', '$0 - $24,999|$25,000 - $49,999|$150,000+'],
  ['2-3 h|0,5-1 h|1-2 h', '0,5-1 h|1-2 h|2-3 h'],
  ['2-5 years|Under 1 year|1-2 years', 'Under 1 year|1-2 years|2-5 years'],
  ['65+ years or more|18-64 years old', '18-64 years old|65+ years or more'],
  ['1-6 months|6-12 months|1-2 years', undefined],
  ['1-2 times a week|3-4 times a month', undefined],
  ['€500-€999|€1.000-€1.999', undefined],
  ['Agree|Banana', undefined],
  ['1|2', undefined],
])('the order of %s', (answers, scale) => {
  expect(answerScale(answers.split('|'))?.join('|')).toBe(scale);
});

test('a clinical sheet needs no other file, and its numbers are symbols too', async () => {
  const imported = await read({ 'visits.csv': VISITS });
  expect(imported.study.samples.ids).toEqual(['A / Pre', 'B / Pre', 'A / Post']);
  expect(column(imported, 'Subject_title').values).toEqual(['A', 'B', 'A']);
  expect(column(imported, 'Age').values).toEqual(['50', '', '50']);
  expect(column(imported, 'Pain')).toMatchObject({ type: 'ordered', values: ['Mild', 'Severe', 'None'] });
  expect(imported.study.datasets).toEqual([]);
  expect(Object.keys(valuesOf(imported))).toEqual(['Age', 'Score']);
  expect(String(notesOf(imported))).toContain('“-99” were taken for missing values in “Age”');
});

test('types, labels, order and codes can be chosen', async () => {
  const variables = {
    Age: { missing: [] },
    Score: { label: 'Pain score', missing: ['888'] },
    Visit: { levels: ['Pre', 'Mid', 'Post'] },
  };
  const imported = await read({ 'visits.csv': VISITS }, { variables, types: { Pain: 'category' } });
  expect(column(imported, 'Age').values[1]).toBe('-99');
  expect(column(imported, 'Score')).toMatchObject({
    type: 'numeric',
    label: 'Pain score',
    values: ['3', '', '4'],
  });
  expect(column(imported, 'Visit')).toMatchObject({ type: 'ordered', levels: ['Pre', 'Mid', 'Post'] });
  expect(column(imported, 'Pain').type).toBe('category');
  const refusal = await refusalOf(
    read({ 'visits.csv': VISITS }, { variables: { Visit: { levels: ['x', 'y'] } } }),
  );
  expect(refusal.message).toContain('is among the levels that were given');
});

test('a usual code is known with the decimals that pandas gives it', async () => {
  const imported = await read({ 'visits.csv': VISITS.replace('-99', '-99.0') });
  expect(column(imported, 'Age').values).toEqual(['50', '', '50']);
});

test('any table is one sheet on request, even with no numbers', async () => {
  const { study } = await read({ 'Data.csv': 'Colour,Pet\nred,cat\nblue,\n' }, { oneSheet: true });
  expect([study.samples.ids.length, study.datasets]).toEqual([2, []]);
});

test('a REDCap export keeps its record ids as subjects, and names its tick boxes', async () => {
  const imported = await read({
    'export.csv':
      'Record ID,Event Name,Your symptoms (choice=Cough),Your symptoms (choice=Fever),Complete?,Complete?\n1,Baseline,Checked,Unchecked,Complete,Complete\n1,Week 4,Checked,Checked,Complete,Incomplete\n',
  });
  expect(column(imported, 'Subject_title').values).toEqual(['1', '1']);
  const { tables, title } = await analyse(imported.study, 'multi-select', {
    parameters: { options: 'Your symptoms*' },
  });
  expect(title).toBe('Your symptoms');
  expect(rowsOf(tables[0])).toMatchObject([
    { option: 'Cough', ticked: 2 },
    { option: 'Fever', ticked: 1 },
  ]);
});

test('the samples give the effects that were built into them', async () => {
  const screen = await analyse(await sample('clinical-trial')(), 'cox-screen', {
    parameters: { time: 'Months', event: 'Status' },
  });
  expect(screen.hits).toMatchObject({ up: ['PROT01'], down: ['PROT02'] });
  const scale = await analyse(await sample('patient-survey')(), 'reliability', {
    parameters: { items: 'About*' },
  });
  expect(scale.notes[0].text).toContain('I waited too long run against the rest');
});

describe.skipIf(!hasPublicData)('published exports', () => {
  const open = (name: string) => readDataFolder(join(PUBLIC_DATA, name), inlineCompute);

  test('SurveyMonkey', async () => {
    const { study } = await open('survey_starwars');
    expect(study.samples.ids).toHaveLength(1186);
    const { tables } = await analyse(study, 'likert', { parameters: { items: 'Q5: Han Solo' } });
    expect([...numbersOf(tables[1], 'n')]).toEqual([1, 8, 44, 151, 610]);
    expect(rowsOf(tables[0])[0]).toMatchObject({ off_scale: 15 });
  });

  test('Qualtrics', async () => {
    const imported = await open('survey_qualtrics');
    expect(imported.study.samples.ids[0]).toBe('R_ebopwASnJ6p0KSp');
    expect(column(imported, 'Q4_2').values.slice(0, 2)).toEqual(['', '1']);
    const { title } = await analyse(imported.study, 'likert', { parameters: { items: 'Q3_*' } });
    expect(title).toBe('Indicate how you feel about the following vegetables');
  });
});

const rows = (line: (at: number) => string) =>
  Array.from({ length: 12 }, (_, at) => `${line(at)}\n`).join('');

test.each([
  [
    'low,age,lwt,race,smoke,bwt',
    (at: number) => `${at % 2},${20 + at},${100 + at},${1 + (at % 3)},${at % 2},${2000 + at}`,
  ],
  ['futime,fustat,rx', (at: number) => `${50 + at * 9},${at % 2},${1 + (at % 3)}`],
  ['age,sex,cp,chol,target', (at: number) => `${40 + at},${at % 2},${at % 4},${200 + at},${at % 2}`],
])('the columns %s are a clinical sheet, under any file name', async (header, line) => {
  const { study } = await read({ 'Data.csv': `${header}\n${rows(line)}` });
  expect([study.samples.ids.length, study.datasets]).toEqual([12, []]);
});

test('samples that are named after an outcome make no clinical sheet', async () => {
  const { study } = await read({
    'counts.csv': `,Relapse_1,Relapse_2,Dead_1,Dead_2\n${rows((at) => `G${at},${at * 3},${at + 20},${at * at},${90 - at}`)}`,
  });
  expect(study.datasets[0].symbols).toHaveLength(12);
});

test('a cBioPortal file gives its columns their labels and types', async () => {
  const imported = await read({
    'data_clinical_patient.txt': tabs(
      '#Patient Identifier|Gleason Score|Nodes|Overall Survival Status',
      '#Who|As first reported|Positive nodes|At the last contact',
      '#STRING|STRING|NUMBER|STRING',
      '#1|1|1|1',
      'PATIENT_ID|GLEASON|NODES|OS_STATUS',
      'P-1|7|0|1:DECEASED',
      'P-2|9|[Not Available]|0:LIVING',
      'P-3|7|0|0:LIVING',
    ),
  });
  expect(imported.study.samples.ids).toEqual(['P-1', 'P-2', 'P-3']);
  expect(column(imported, 'GLEASON')).toMatchObject({ type: 'category', label: 'Gleason Score' });
  expect(column(imported, 'NODES')).toMatchObject({
    type: 'numeric',
    isQuantity: true,
    values: ['0', '', '0'],
  });
});

test('the pack of an older sheet, which holds its numbers twice, keeps every symbol', async () => {
  const { study } = await read(
    {
      'Metadata.csv': 'Sample_ID,Subject_title,Age,Score\nA,A,50,1\nB,B,61,2\nC,C,47,4\n',
      'Data.csv': 'Symbol,A,B,C\nAge,50,61,47\nScore,1,2,4\n',
    },
    { files: { 'Data.csv': { layout: 'symbols-in-rows', headerRow: 1, roles: { '#1': 'symbol' } } } },
  );
  expect(study.datasets[0].symbols).toEqual(['Age', 'Score']);
});

test.each([
  ['repeated animals', 'Rat,when,glucose\n1,pre,5.1\n2,pre,6.2\n1,post,7.3\n2,post,8.4\n'],
  ['groups', 'Treatment,weight\nsham,20.1\nsham,21.5\ndrug,25.2\ndrug,24.8\n'],
  ['words alone', 'id,team,mood\n1,red,calm\n2,red,tense\n3,blue,calm\n4,blue,calm\n'],
])('a sheet of %s needs no option', async (_, text) => {
  const { survey, study } = await read({ 'sheet.csv': text });
  expect(survey.isOneSheet).toBe(true);
  expect(study.samples.ids).toHaveLength(4);
});

test('cell types in the rows of one animal are asked about, and not taken for replicates', async () => {
  const text = 'Mouse,Group,Cell_type,pct\n1,WT,T,50.1\n1,WT,B,30.2\n2,KO,T,48.3\n2,KO,B,31.4\n';
  expect((await refusalOf(read({ 'sheet.csv': text }))).message).toContain('long layout');
});
