import { expect, test } from 'vitest';
import { analyse, binary, codesOf, prepared, rowsWhere, withData } from '../support/engine';
import { assessments, csvOf, seeded } from '../support/synthetic';

const file = assessments(700, 5);
const regression = { type: 'regression', outcome: binary('rearrest'), predictors: ['total', 'age'] };
const messageOf = ({ notices }, code) => notices.find((notice) => notice.code === code)?.message;
const termOf = ({ tables }, term, level = null) => rowsWhere(tables.coefficients, { term, level })[0];

test('collinear terms are named with what they repeat, and no huge estimate is printed', async () => {
  const { normal, pick } = seeded(3);
  const text = csvOf(400, () => {
    const [a, b, c, kind] = [normal(), normal(), normal(), pick(['x', 'y', 'z'])];
    return {
      a,
      b,
      c,
      kind,
      sum: a + b,
      is_y: Number(kind === 'y'),
      near_c: c + 0.001 * normal(),
      like_c: c + 0.2 * normal(),
      y: a + normal(),
    };
  });
  const fit = (...predictors) =>
    analyse(text, { type: 'regression', outcome: { kind: 'number', column: 'y' }, predictors });
  const exact = await fit('a', 'b', 'c', 'sum', 'kind', 'is_y');
  expect(messageOf(exact, 'redundant')).toContain('sum (determined by a and b) and is_y (determined by kind = "y")');
  const near = await fit('a', 'c', 'near_c');
  expect(termOf(near, 'near_c')).toMatchObject({
    estimate: null,
    se: null,
    note: expect.stringMatching(/determined by c,/),
  });
  expect(termOf(near, 'a').estimate).toBeCloseTo(1, 0);
  const crossed = await analyse(text, {
    type: 'regression',
    outcome: { kind: 'number', column: 'y' },
    predictors: ['a', 'c', 'near_c'],
    interactions: [
      ['a', 'c'],
      ['a', 'near_c'],
    ],
  });
  expect(crossed.tables.coefficients.map(({ estimate }) => estimate === null)).toEqual([
    false,
    false,
    true,
    true,
    true,
    true,
  ]);
  const alike = await fit('a', 'c', 'like_c');
  expect([typeof termOf(alike, 'c').estimate, messageOf(alike, 'collinearity')]).toEqual([
    'number',
    expect.stringContaining('repeat c and like_c'),
  ]);
});

test('a rare reference level is not taken for collinearity', async () => {
  const { normal, pick } = seeded(4);
  const text = csvOf(9000, (index) => ({ kind: index < 3 ? 'a' : pick(['b', 'c']), y: normal() }));
  const result = await analyse(text, {
    type: 'regression',
    outcome: { kind: 'number', column: 'y' },
    predictors: ['kind'],
  });
  expect([codesOf(result), termOf(result, 'kind', 'b').vif > 500, termOf(result, 'kind', 'b').se < 1]).toEqual([
    [],
    true,
    true,
  ]);
});

test('separation in a multinomial regression names the level and the class', async () => {
  const rows = ['a,p', 'a,q', 'a,r', 'a,p', 'b,p', 'b,q', 'b,q'];
  const result = await analyse(`x,y\n${rows.join('\n')}\n`, {
    type: 'regression',
    outcome: { kind: 'class', column: 'y' },
    predictors: ['x'],
  });
  expect(messageOf(result, 'separation')).toContain('x = "b" in class "r".');
  expect(
    rowsWhere(result.tables.coefficients, { term: 'x' }).map(({ odds_ratio }) => odds_ratio && +odds_ratio.toFixed(5)),
  ).toEqual([4, null]);
});

test('a multinomial regression of two classes is the logistic one', async () => {
  const [logistic, classes] = await Promise.all(
    [regression.outcome, { kind: 'class', column: 'rearrest' }].map((outcome) =>
      analyse(file, { ...regression, outcome, cluster: 'person' }),
    ),
  );
  for (const key of ['estimate', 'se'])
    expect(termOf(classes, 'age')[key]).toBeCloseTo(termOf(logistic, 'age')[key], 9);
});

test('copying every row leaves clustered errors as they were', async () => {
  const doubled = file + file.slice(file.indexOf('\n') + 1);
  for (const outcome of [
    regression.outcome,
    { kind: 'number', column: 'log_gap' },
    { kind: 'class', column: 'next_offence' },
  ]) {
    const [once, twice] = await Promise.all(
      [file, doubled].map((text) => analyse(text, { ...regression, outcome, cluster: 'person' })),
    );
    expect(termOf(twice, 'total').se).toBeCloseTo(termOf(once, 'total').se, 8);
  }
});

test('a level that few people are in gets no tiny clustered error', async () => {
  const { uniform } = seeded(8);
  const text = csvOf(400, (index) => ({
    id: index >> 1,
    kind: index < 2 ? 'one' : index < 6 ? 'two' : 'many',
    y: index < 6 ? index % 2 : Number(uniform() < 0.3),
  }));
  const [plain, clustered] = await Promise.all(
    ['', 'id'].map((cluster) =>
      analyse(text, { type: 'regression', outcome: binary('y'), predictors: ['kind'], cluster }),
    ),
  );
  expect(termOf(clustered, 'kind', 'one')).toMatchObject({
    se: null,
    p: null,
    note: expect.stringContaining('one cluster'),
  });
  expect(termOf(clustered, 'kind', 'two').se).toBe(termOf(plain, 'kind', 'two').se);
});

test('an effect far outside the data has a note and no odds ratio', async () => {
  const steps = [{ step: 'compute', formula: 'total + 2000', as: 'year' }];
  const result = await analyse(
    file,
    { ...regression, predictors: ['year', 'sex'], interactions: [['year', 'sex']] },
    { steps },
  );
  expect(termOf(result, 'sex', 'M')).toMatchObject({
    odds_ratio: null,
    note: expect.stringContaining('where year is 0'),
  });
});

test('errors are clustered by a person that the study names, and never by a guess', async () => {
  const errorWith = async (options, data) =>
    termOf(await analyse(file, { ...regression, ...options }, data), 'total').se;
  const [plain, clustered] = [await errorWith({}, { person: '' }), await errorWith({ cluster: 'person' })];
  expect(clustered).toBeGreaterThan(plain);
  expect([
    await errorWith({}, { person: 'person' }),
    await errorWith({}),
    await errorWith({ cluster: '' }, { person: 'person' }),
  ]).toEqual([clustered, plain, plain]);
  expect(codesOf(await analyse(file, regression))).toContain('repeated_people');
});

test('an outlier is listed by its row in the file, and stays in the model', async () => {
  const { normal } = seeded(6);
  const text = csvOf(200, (index) => ({ x: index % 20, y: (index % 20) + (index === 49 ? 40 : normal()) }));
  const { tables } = await analyse(text, {
    type: 'regression',
    outcome: { kind: 'number', column: 'y' },
    predictors: ['x'],
  });
  expect([tables.fit[0].n, tables.outliers.map(({ row, by }) => [row, by])]).toEqual([200, [['51', 'Residual']]]);
});

test('predictions are saved for rows with no outcome, but not for unseen levels or missing predictors', async () => {
  const text = 'x,y\na,1\na,3\nb,5\nb,9\nb,\nc,\n,4\n';
  const { columns } = await prepared(text, [
    { step: 'predict', outcome: { kind: 'number', column: 'y' }, predictors: ['x'], as: 'p' },
  ]);
  expect(columns.p.map((value) => value && +Number(value).toFixed(9))).toEqual([2, 2, 7, 7, 7, '', '']);
});

test('predictions of a class are the likeliest one, and a probability for each', async () => {
  const text = 'x,y\na,p\na,p\na,q\na,r\nb,p\nb,q\nb,r\nb,r\nb,r\n';
  const { columns } = await prepared(text, [
    { step: 'predict', outcome: { kind: 'class', column: 'y' }, predictors: ['x'], as: 'next' },
  ]);
  expect([columns.next.join(''), +Number(columns.next_p[0]).toFixed(6), +Number(columns.next_r[8]).toFixed(6)]).toEqual(
    ['pppprrrrr', 0.5, 0.6],
  );
});

test('saved predictions cannot pass for a forecast, a benchmark or a predictor', async () => {
  const { outcome, predictors } = regression;
  const steps = [
    { step: 'predict', outcome, predictors, as: 'fitted' },
    { step: 'compute', formula: 'fitted * 0.9', as: 'shrunk' },
  ];
  await withData(
    file,
    async (dataset) => {
      const run = (analysis) => dataset.run({ id: 'a', ...analysis }, 1);
      await expect(run({ type: 'calibration', outcome, probability: 'shrunk' })).rejects.toThrow(/is not calibration/);
      await expect(
        run({ type: 'compare', outcome, predictors, models: [{ learner: 'tree' }], scores: ['fitted'] }),
      ).rejects.toThrow(/has seen the test rows/);
      expect(codesOf(await run({ type: 'auc', scores: ['fitted'], outcomes: [outcome] }))).toContain('own_fit');
      const other = await run({
        type: 'regression',
        outcome: binary('next_offence', 'Drug'),
        predictors: ['age', 'fitted'],
      });
      expect(other.tables.left_out).toMatchObject([{ column: 'fitted' }]);
    },
    { steps },
  );
});

test.each([
  [{ interactions: [['total', 'sex']] }, /"sex" is in an interaction, so it must also be a predictor/],
  [{ interactions: [['total']] }, /two or more/],
  [{ outcome: { kind: 'number', column: 'log_gap' }, firth: true }, /needs a yes\/no outcome/],
  [{ outcome: { kind: 'number', column: 'next_offence' } }, /not numbers/],
  [{ outcome: { kind: 'class', column: 'log_gap' } }, /limits are 30 classes/],
  [{ cluster: 'persn' }, /no column "persn"/],
])('bad regression %# is refused with its cause', async (options, message) => {
  await expect(analyse(file, { ...regression, ...options })).rejects.toThrow(message);
});
