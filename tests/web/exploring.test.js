import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse, binary, codesOf } from '../support/engine';
import { caseload } from '../support/synthetic';

const column = (values) => `x,k\n${values.map((value) => `${value},1\n`).join('')}`;
const panelOf = ({ blocks }, kind) => blocks.find((block) => block.kind === kind).panels[0];

test('a histogram holds every value once, in the bar whose edges enclose it', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.integer({ min: -3000, max: 3000 }), { minLength: 1, maxLength: 60 }),
      fc.constantFrom(1, 10, 1e4),
      async (whole, divisor) => {
        const values = whole.map((value) => value / divisor);
        const { edges, series } = panelOf(
          await analyse(column(values), { type: 'distribution', columns: ['x'] }),
          'histogram',
        );
        expect(series[0].counts).toEqual(
          edges.slice(1).map((upper, bar) => values.filter((value) => value >= edges[bar] && value < upper).length),
        );
        expect(series[0].counts.reduce((sum, count) => sum + count)).toBe(values.length);
      },
    ),
    { seed: 1, numRuns: 15 },
  ));

test('whiskers stop at the last value within one and a half boxes', async () => {
  const { boxes } = panelOf(
    await analyse(column([-20, 1, 2, 3, 4, 5, 6, 12, 13]), { type: 'distribution', columns: ['x'] }),
    'boxes',
  );
  expect(boxes).toEqual([{ label: 'All', low: 1, q1: 2, median: 4, q3: 6, high: 12, outliers: [-20, 13] }]);
});

test('a group without outcomes is not estimable, and a small table points to the exact test', async () => {
  const result = await analyse('g,y\na,1\na,0\nb,0\nc,\n', { type: 'rates', outcomes: [binary('y')], groups: ['g'] });
  expect(result.tables.rates.at(-1)).toMatchObject({
    group: 'c',
    n: 0,
    left_out: 1,
    rate: null,
    note: expect.any(String),
  });
  expect([result.tables.rates[2].ci_low, result.tables.tests[0].fisher_p, codesOf(result)]).toEqual([
    0,
    expect.closeTo(1),
    ['small_counts'],
  ]);
});

test('copying each person’s row adds no certainty', async () => {
  const [heading, ...rows] = caseload(400)
    .trim()
    .split('\n')
    .map((line, index) => line.replace(/^P\d+/, `P${index}`));
  const of = (copies, analysis) => analyse([heading, ...Array(copies).fill(rows).flat()].join('\n'), analysis);
  const alike = async (analysis, pick) =>
    expect(pick((await of(5, analysis)).tables)).toBeCloseTo(pick((await of(1, analysis)).tables), 2);
  await alike({ type: 'rates', outcomes: [binary('rearrest')] }, ({ rates }) => rates[0].ci_low);
  await alike({ type: 'crosstab', rows: 'sex', columns: 'region' }, ({ tests }) => tests[0].p / 10);
  await alike({ type: 'cohorts', cohort: 'sex', columns: ['age'] }, ({ means }) => means[1].ci_low);
  await alike({ type: 'correlations', columns: ['age', 'priors'] }, ({ correlations }) => correlations[0].p);
});

test.each([
  [{ type: 'crosstab', rows: 'sex', columns: 'sex' }, /two different columns/],
  [{ type: 'distribution', columns: ['offense'] }, /not numbers/],
  [{ type: 'correlations', columns: ['age', 'offense'] }, /no known order/],
  [{ type: 'cohorts', cohort: 'sex' }, /nothing to compare/],
  [{ type: 'rules', columns: ['rating'] }, /too many/],
])('bad request %# names its cause', (analysis, message) =>
  expect(analyse(caseload(400), analysis)).rejects.toThrow(message),
);
