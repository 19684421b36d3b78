import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nodePlatform } from '../../web/command/platform';
import { analyse, binary, codesOf, untimed, withData } from '../support/engine';
import { courtLog, csvOf, dayAfter, seeded } from '../support/synthetic';

const { uniform, normal, pick } = seeded(3);
const file = csvOf(1500, (index) => {
  const [risk, out] = [normal(), dayAfter('2015-01-01', Math.floor(700 * uniform()))];
  const days = Math.floor((-900 * Math.log(uniform())) / Math.exp(risk));
  const y = Number(days <= 365);
  return {
    case_id: 7 * index + 1000,
    out,
    back: days < 1000 ? dayAfter(out, days) : '',
    y,
    risk: risk.toFixed(2),
    age: 18 + Math.floor(40 * uniform()),
    postcode: `Z${Math.floor(600 * uniform())}`,
    jobs: Math.floor(3 * uniform()),
    days_free: days,
    nights: y && index % 5 > 0 ? 1 + (index % 90) : 0,
    job_later: days < 60 ? '' : pick(['Yes', 'No']),
    weeks_to_exit: Math.floor(Math.min(days, 1500 * uniform()) / 7),
    new_charge: y || uniform() < 0.01 ? pick(['Drug', 'Theft']) : '',
    ever: days < 1000 ? 'Yes' : 'No',
    status: y === Number(uniform() < 0.98) ? pick(['Revoked', 'Absconded']) : pick(['Active', 'Discharged']),
  };
});
const logistic = [{ id: 'm', learner: 'logistic' }];
const compare = (predictors, more, options) =>
  analyse(file, { type: 'compare', outcome: binary('y'), predictors, models: logistic, ...more }, options);
const reasons = ({ tables }) =>
  Object.fromEntries((tables.left_out ?? []).map(({ column, reason }) => [column, reason]));
const aucOf = ({ tables }) => tables.leaderboard.find(({ model }) => model === 'm').auc;

test('giveaways and ids are named and left out, and honest predictors stay', async () => {
  const honest = ['risk', 'age', 'postcode'];
  const guarded = await compare([
    ...honest,
    'case_id',
    'out',
    'days_free',
    'nights',
    'job_later',
    'weeks_to_exit',
    'new_charge',
    'ever',
    'status',
  ]);
  expect(reasons(guarded)).toEqual({
    case_id: 'is an id',
    out: expect.stringMatching(/is a date/),
    days_free: expect.stringMatching(/AUC of 1.000/),
    nights: expect.stringMatching(/where it is not "0"/),
    job_later: expect.stringMatching(/where it is blank/),
    weeks_to_exit: expect.stringMatching(/time to the event/),
    new_charge: expect.stringMatching(/0 of the .* where it is blank/),
    ever: expect.stringMatching(/0 of the .* where it is "No"/),
    status: expect.stringMatching(/AUC of 0.9/),
  });
  expect(codesOf(guarded)).toContain('leak');
  expect(aucOf(guarded)).toBe(aucOf(await compare(honest)));
});

test('a confirmed predictor is used', async () => {
  const result = await compare(['risk', 'days_free'], { confirmed: ['days_free'] });
  expect([aucOf(result) > 0.99, codesOf(result)[0]]).toEqual([true, 'leak_confirmed']);
  await expect(compare(['days_free'])).rejects.toThrow(/No predictor is left.*"confirmed"/);
});

test('a regression is guarded too', async () => {
  const result = await analyse(file, { type: 'regression', outcome: binary('y'), predictors: ['risk', 'ever'] });
  expect(result.tables.coefficients.map(({ term }) => term)).toEqual(['(intercept)', 'risk']);
});

test('what is known only later stays out, with all that is made from it in any order', async () => {
  const steps = [
    { step: 'compute', formula: 'coalesce(month(back), 6)', as: 'season' },
    { step: 'cap', column: 'jobs', max: 1, as: 'employed' },
    { step: 'compute', formula: 'year(out)', as: 'cohort' },
    { step: 'follow_up', start: 'out', event: 'back', data_end: '2020-01-01', months: 6, as: 'soon' },
  ];
  const result = await compare(
    ['risk', 'cohort', 'season', 'employed', 'soon_days'],
    { outcome: binary('soon') },
    { steps, after_start: ['jobs'] },
  );
  expect(Object.keys(reasons(result))).toEqual(['season', 'employed', 'soon_days']);
  expect(reasons(result).employed).toMatch(/made from "jobs", which was not known/);
});

test('the columns that an outcome was made from stay out', async () => {
  const steps = [
    { step: 'compute', formula: 'jobs + risk > 1', as: 'made' },
    { step: 'cap', column: 'jobs', max: 1, as: 'employed' },
  ];
  const result = await compare(['age', 'jobs', 'employed'], { outcome: binary('made') }, { steps });
  expect(reasons(result)).toEqual({
    jobs: 'is what the outcome was made from',
    employed: 'is made from "jobs", as the outcome is',
  });
});

test('an age at the start is no kin of an outcome that counts from the start', async () => {
  const steps = [
    { step: 'compute', formula: 'coalesce(days(out, back) <= 90, 0)', as: 'made' },
    { step: 'compute', formula: 'month(out)', as: 'known' },
    { step: 'compute', formula: 'month(back)', as: 'later' },
  ];
  expect(Object.keys(reasons(await compare(['known', 'later'], { outcome: binary('made') }, { steps })))).toEqual([
    'later',
  ]);
});

test('a stray word among the ids stops a comparison, and does not part a person’s rows', async () => {
  const log = courtLog(500).replaceAll('\nY', '\n').replace(/\n\d+/, '\nunknown');
  await expect(
    analyse(log, { type: 'compare', outcome: binary('sex', 'M'), predictors: ['offence'], models: logistic }),
  ).rejects.toThrow(/"youth_id" is read as numbers/);
});

test('an evident person is kept together, on any number of workers, unless the study says that there is none', async () => {
  const analysis = {
    id: 'a',
    type: 'compare',
    outcome: binary('sex', 'M'),
    predictors: ['youth_id', 'birthday'],
    models: [{ id: 'm', learner: 'forest', params: { trees: 50 } }],
  };
  const steps = [{ step: 'compute', formula: 'days("2000-01-01", born)', as: 'birthday' }];
  const run = (options, workers) =>
    withData(
      courtLog(3000),
      (dataset) => dataset.run(analysis, 1),
      { steps, ...options },
      nodePlatform(new URL('../../dist/', import.meta.url), workers),
    );
  const together = await run({}, 1);
  expect(together.tables.leaderboard[0].ci_low).toBeLessThan(0.55);
  expect(untimed(await run({}, 2))).toEqual(untimed(together));
  analysis.confirmed = ['birthday'];
  expect(aucOf(await run({ person: '' }, 2))).toBeGreaterThan(aucOf(together) + 0.15);
});

const nij = new URL('../../../shared/data/nij_train.csv', import.meta.url);
test.skipIf(!existsSync(nij))('in the NIJ table, only the id and the other outcomes are left out', async () => {
  const text = readFileSync(nij, 'utf8');
  const predictors = text
    .split(/\r?\n/, 1)[0]
    .split(',')
    .filter((name) => name !== 'Recidivism_Arrest_Year1');
  const result = await analyse(text, {
    type: 'compare',
    outcome: binary('Recidivism_Arrest_Year1', 'true'),
    predictors,
    models: logistic,
    validation: { kind: 'holdout' },
  });
  expect(Object.keys(reasons(result))).toEqual([
    'ID',
    'Recidivism_Within_3years',
    'Recidivism_Arrest_Year2',
    'Recidivism_Arrest_Year3',
  ]);
});
