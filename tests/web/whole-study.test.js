import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCommand } from '../support/command';
import { analyse, binary, codesOf, rowsWhere, withData } from '../support/engine';
import { assessments, csvOf, seeded } from '../support/synthetic';

const file = assessments(1200, 3);
const outcome = binary('rearrest');
const items = [1, 2, 3, 4, 5, 6].map((number) => `item${number}`);
const least = { type: 'validation_study', score: 'total', outcomes: [outcome] };
const whole = {
  ...least,
  levels: 'level',
  groups: ['sex', 'race'],
  items,
  pairs: [{ first: 'total', second: 'total_again' }],
  predictors: ['age'],
  probability: 'stated_risk',
};
const typesOf = ({ sections }) => sections.map(({ type }) => type);
const sectionOf = ({ sections }, type) => sections.find((section) => section.type === type);

test('the study adds what its columns allow, in the order of a report, and says what it lacks', async () => {
  const [full, bare] = [await analyse(file, whole), await analyse(file, least)];
  expect(typesOf(full)).toEqual([
    'distribution',
    'score_rates',
    'items',
    'audit',
    'agreement',
    'auc',
    'added_value',
    'calibration',
    'cut_points',
    'bias',
    'bias',
    'bias',
    'regression',
  ]);
  expect(rowsWhere(full.sections, { chapter: 'Bias' }).map(({ title }) => title)).toEqual([
    'By sex',
    'By race',
    'By race and sex',
  ]);
  expect([full.blocks, typesOf(bare)]).toEqual([
    [],
    ['distribution', 'score_rates', 'auc', 'calibration', 'cut_points', 'regression'],
  ]);
  expect(bare.blocks[0].paragraphs.join()).toMatch(/items.*scored twice.*variables to add.*groups/);
  expect(JSON.stringify(full)).not.toMatch(/is (fair|valid|unbiased)(?!\. The outcome)|validated/);
});

test('each section gives what it gives alone, with the person allowed for', async () => {
  const study = await analyse(file, whole);
  for (const alone of [
    { type: 'items', items, outcome },
    { type: 'auc', scores: ['total', 'level'], outcomes: [outcome], groups: whole.groups },
    { type: 'bias', score: 'total', levels: 'level', outcome, group: 'sex', probability: 'stated_risk' },
  ])
    expect(sectionOf(study, alone.type).tables).toEqual((await analyse(file, { ...alone, cluster: 'person' })).tables);
});

test('norms belong to one outcome, and a notice is given once', async () => {
  const study = await analyse(file, {
    ...whole,
    outcomes: [outcome, binary('next_offence', 'Violence')],
    pretrial: true,
  });
  expect(rowsWhere(study.sections, { type: 'calibration' }).map(({ tables }) => 'calibration' in tables)).toEqual([
    true,
    false,
  ]);
  const second = { ...whole, outcomes: [binary('next_offence', 'Violence'), outcome], norms_for: 'rearrest' };
  expect(
    rowsWhere((await analyse(file, second)).sections, { type: 'calibration' }).map(
      ({ tables }) => 'calibration' in tables,
    ),
  ).toEqual([false, true]);
  await expect(analyse(file, { ...second, norms_for: 'sex' })).rejects.toThrow(/not among the outcomes/);
  expect([study, ...study.sections].flatMap(codesOf).filter((code) => code === 'pretrial')).toHaveLength(1);
});

test('the regression takes the study’s references, and otherwise the largest group that it has', async () => {
  const { tables } = sectionOf(
    await analyse(file, { ...whole, predictors: ['next_offence'], reference: { next_offence: 'Theft' } }),
    'regression',
  );
  expect(Object.fromEntries(tables.coefficients.map(({ term, reference }) => [term, reference]))).toMatchObject({
    next_offence: 'Theft',
    race: 'B',
    sex: 'M',
  });
});

test('moving a cut point works out only its own section again', async () => {
  await withData(file, async (dataset) => {
    const before = await dataset.run({ id: 'a', ...whole }, 1);
    const after = await dataset.run({ id: 'a', ...whole, trial_cut_points: [1, 6] }, 1);
    expect(
      typesOf({ sections: after.sections.filter(({ tables }, at) => tables !== before.sections[at].tables) }),
    ).toEqual(['cut_points']);
  });
});

test('a score that runs backwards, and is said to, gives the same study', async () => {
  const steps = [{ step: 'compute', formula: '10 - total', as: 'safety' }];
  const [forwards, backwards] = await withData(
    file,
    (dataset) =>
      Promise.all(
        [
          { cut_points: [2, 5], cutoff: 4 },
          { score: 'safety', lower_is_riskier: ['safety'], cut_points: [6, 9], cutoff: 6 },
        ].map((options) => dataset.run({ id: 'a', ...least, groups: ['race'], ...options }, 1)),
      ),
    { steps },
  );
  const keys = [
    'n',
    'rate',
    'rise',
    'z',
    'auc',
    'j',
    'smoothed',
    'percentile',
    'share_gap',
    'chi2',
    'fpr',
    'ratio',
    'over_prediction',
  ];
  const numbersOf = ({ sections }) =>
    sections.slice(1, -1).flatMap(({ tables }) =>
      Object.values(tables)
        .flat()
        .map((row) => keys.map((key) => row[key]?.toFixed(5))),
    );
  expect(numbersOf(backwards)).toEqual(numbersOf(forwards));
});

test('a fault in its options stops the command, while a section that the data cannot give is only left out', async () => {
  const run = (options, text = file) =>
    runCommand(
      { data: { file: 'cases.csv' }, analyses: [{ id: 'a', ...least, ...options }] },
      { 'cases.csv': text },
      [],
    );
  expect(run({ norms: { 1: 0.2 } })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/"Stated against observed risk": The norms give no rate/),
  });
  const { status, stdout } = run({ groups: ['g'] }, 'total,rearrest,g\n1,0,a\n2,1,a\n3,0,a\n,1,b\n');
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/Notice: Bias \(By g\) is left out[^]*== a, Discrimination: /),
  ]);
});

test('tiny and degenerate files give numbers, reasons or a clear message', async () => {
  const { uniform, pick } = seeded(11);
  for (let round = 0; round < 60; round++) {
    const [blanks, top, rate] = [pick([0, 0, 0.3]), pick([1, 2, 3, 9]), pick([0.1, 0.5, 0.9])];
    const cell = (value) => (uniform() < blanks ? '' : value);
    const number = (bound) => cell(Math.floor(bound * uniform()));
    const text = csvOf(pick([2, 3, 5, 12, 30]), () => ({
      person: number(4),
      total: number(top),
      level: cell(pick(['Low', 'High'])),
      total_again: number(top),
      item1: number(2),
      item2: number(top),
      age: number(top),
      sex: cell(pick(['F', 'M'])),
      stated_risk: cell(pick([0, 0.3, 0.6, 1])),
      rearrest: cell(Number(uniform() < rate)),
    }));
    const options = { ...whole, items: ['item1', 'item2'], groups: ['sex'], cluster: pick(['', 'person']) };
    const regression = {
      type: 'regression',
      predictors: ['total', 'sex'],
      interactions: [['total', 'sex']],
      cluster: options.cluster,
    };
    await withData(text, async (dataset) => {
      for (const analysis of [
        options,
        { ...regression, outcome, firth: true },
        ...['number', 'class'].map((kind) => ({ ...regression, outcome: { kind, column: 'age' } })),
      ]) {
        const result = await dataset
          .run({ id: 'a', ...analysis }, 1)
          .catch((error) => void expect(error.name, `${error.message}\n${text}`).toBe('InputError'));
        for (const { summary, notices, blocks, tables } of result ? [result, ...(result.sections ?? [])] : []) {
          expect(JSON.stringify([summary, notices]), text).not.toMatch(/\b(nan|inf)\b/);
          for (const { table, columns } of blocks.filter(({ kind }) => kind === 'table')) {
            const isUnexplained = (row) =>
              !row.note &&
              columns.some(
                ({ key, high_key, format }) => format !== 'text' && (row[key] === null || row[high_key] === null),
              );
            expect.soft(tables[table].filter(isUnexplained), `${table}\n${text}`).toEqual([]);
          }
        }
      }
    });
  }
});

const shared = (name) => new URL(`../../../shared/data/${name}`, import.meta.url);

test.skipIf(!existsSync(shared('compas.csv')))(
  'compas.csv in ../shared gives ProPublica’s published error rates',
  async () => {
    const options = {
      score: 'decile_score',
      levels: 'score_text',
      outcomes: [binary('two_year_recid')],
      groups: ['race'],
    };
    const { error_rates } = sectionOf(
      await analyse(readFileSync(shared('compas.csv')), { ...least, ...options }),
      'bias',
    ).tables;
    const percents = (group) =>
      rowsWhere(error_rates, { group, flag: 'Medium and riskier' }).flatMap(({ fpr, fnr }) =>
        [fpr, fnr].map((rate) => (100 * rate).toFixed(2)),
      );
    expect([percents('African-American'), percents('Caucasian')]).toEqual([
      ['44.85', '27.99'],
      ['23.45', '47.72'],
    ]);
  },
);

test('a study of format 1 with every analysis of an instrument still runs', () => {
  const saved = readFileSync(new URL('../reference/format-1-instrument.study.json', import.meta.url), 'utf8');
  const { stdout, stderr } = runCommand(saved, { 'cases.csv': file });
  expect(stderr).toBe('');
  expect(Object.keys(JSON.parse(stdout).analyses)).toEqual(JSON.parse(saved).analyses.map(({ id }) => id));
});
