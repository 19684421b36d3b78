import { expect, test } from 'vitest';
import { runCommand } from '../support/command';
import { codesOf, profileOf } from '../support/engine';

const first = async (cells, options) =>
  (await profileOf(`d\tx\n${cells.map((cell) => `${cell}\t1\n`).join('')}`, options)).columns[0];

test('dates that could be read two ways are asked about, and the answer is used', async () => {
  const cells = ['03/04/2020', '05/06/2020'];
  expect(await first(cells)).toMatchObject({ question: 'date_order', preview: cells });
  expect((await first(cells, { date_order: 'dmy' })).preview).toEqual(['2020-04-03', '2020-06-05']);
  expect((await first(cells, { date_order: 'dmy', columns: { d: { date_order: 'mdy' } } })).preview).toEqual([
    '2020-03-04',
    '2020-05-06',
  ]);
});

test('the command names the option', () => {
  const data = { file: 'a.csv', steps: [{ step: 'compute', formula: 'year(d)', as: 'y' }] };
  const { status, stderr } = runCommand({ data, analyses: [] }, { 'a.csv': 'd,x\n03/04/2020,1\n' });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Step 1 \(compute\).*"03\/04\/2020".*"date_order"/)]);
});

test('one date settles its column, and other columns with a notice', async () => {
  const profile = await profileOf('a,b\n03/04/2020,01/02/2021\n13/04/2020,\n');
  expect(profile.columns.map(({ preview }) => preview[0])).toEqual(['2020-04-03', '2021-02-01']);
  expect(codesOf(profile)).toEqual(['dates_inferred']);
  const mixed = await profileOf('a,b,c\n13/04/2020,04/13/2020,01/02/2021\n');
  expect(mixed.columns.map(({ question }) => question)).toEqual(['', '', 'date_order']);
});

test('two orders in one column, words and impossible days are named', async () => {
  expect((await first(['13/04/2020', '04/13/2020'])).problem).toMatch(/day first \("13\/04\/2020"\).*month first/);
  const cells = ['2020-01-01', '2020-01-02', '2020-02-30', 'none', '2020-01-03'];
  expect((await first(cells)).problem).toMatch(/"2020-02-30" and "none" in rows 4 and 5/);
  expect(await first(cells, { columns: { d: { missing: ['none', '2020-02-30'] } } })).toMatchObject({
    problem: '',
    n: 3,
  });
});

test('two-digit years are kept close together, unless the study places them', async () => {
  expect((await first(['26-Jul-55', '26-Jul-78', '26-Jul-03'])).preview).toEqual([
    '1955-07-26',
    '1978-07-26',
    '2003-07-26',
  ]);
  expect((await first(['26-Jul-19', '26-Jul-45'])).problem).toMatch(/century.*"earliest_year"/);
  expect((await first(['26-Jul-19'], { columns: { d: { earliest_year: 1900 } } })).preview).toEqual(['1919-07-26']);
});

test('placeholders are missing, and eight-digit ids are not dates', async () => {
  expect(await first(['2020-01-01', '1900-01-01', '9999-12-31', '0000-00-00'])).toMatchObject({ problem: '', n: 1 });
  expect((await first(['20180726', '20190101'])).type).toBe('date');
  expect((await first(Array.from({ length: 200 }, (_, index) => 20_180_001 + index))).type).toBe('number');
});
