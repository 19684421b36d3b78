import { existsSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';

import { describe, expect, test } from 'vitest';
import { analyse, binary, codesOf, prepared, profileOf } from '../support/engine';

const folder = new URL('../reference/formats/', import.meta.url);
const saved = (name) => readFileSync(new URL(name, folder));
const named = ({ columns }) => Object.fromEntries(columns.map((each) => [each.column, each]));
const labelsOf = ({ levels }) => levels.map(({ label }) => label);
const names = readdirSync(folder);

test.each(names)('%s holds the values that were saved', async (name) => {
  expect(named(await profileOf(saved(name)))).toMatchObject({
    id: { preview: ['001', '002', '003', '004', '005'] },
    county: { preview: ['Doña Ana', 'Cibola', null, 'Doña Ana', 'Río Arriba'] },
    score: { type: 'number', preview: ['41', '-300', null, '70000', '0.266'] },
    released: { type: 'date', preview: ['2018-07-26', '1955-02-28', null, '2020-02-29', '2019-12-31'] },
    seen: { preview: ['2018-07-26 14:30:05', null, '2019-01-01', '2019-01-01 23:59:59', '2021-03-04 05:06:07'] },
  });
});

test.each(names.filter((name) => !name.endsWith('.xlsx')))(
  '%s keeps its labels, codes and long texts',
  async (name) => {
    const isSpss = name.endsWith('sav');
    const { score, supervision_level: level, remark } = named(await profileOf(saved(name)));
    expect(score).toMatchObject({ label: 'Total score', markers: [isSpss ? '99999' : '.z'] });
    expect([labelsOf(level), level.markers]).toEqual([['Standard', 'Intensive', 'Special'], [isSpss ? '9' : '.a']]);
    expect(remark.preview).toEqual(['long '.repeat(isSpss ? 60 : 40).trim(), 'short', null, 'short', 'x']);
    const { columns } = await prepared(saved(name), [{ step: 'compute', formula: 'supervision_level * 10', as: 'x' }]);
    expect(columns.x).toEqual(['20', '10', '', '30', '20']);
  },
);

describe('labels in SPSS', () => {
  const file = saved('compressed.sav');
  const level = async (settings) =>
    named(await profileOf(file, { columns: { supervision_level: settings } })).supervision_level;

  test('can be swapped for codes, ordered by them, and let back from missing', async () => {
    expect(await level({ type: 'number' })).toMatchObject({ mean: 2, missing: 1 });
    expect(await level({ type: 'ordered' })).toMatchObject({ problem: '', levels: [{ label: 'Standard' }, {}, {}] });
    expect(labelsOf(await level({ not_missing: ['9'] })).at(-1)).toBe('Unknown');
    expect(labelsOf(await level({ missing: ['3'] }))).toEqual(['Standard', 'Intensive']);
  });

  test('of yes and no count as 1 and 0 though coded 1 and 2, and survive an append', async () => {
    const steps = [
      { step: 'append', from: { file: 'b.sav' } },
      { step: 'compute', formula: 'if(drugs, 10, 0) + drugs + (drugs = "No") + supervision_level', as: 'x' },
    ];
    const { columns } = await prepared(file, steps, { files: { 'b.sav': file } });
    expect((await prepared(file, [{ step: 'filter', formula: 'drugs = 1' }])).failure).toMatch(
      /Compare it with a label/,
    );
    expect(columns.x.slice(5)).toEqual(['13', '2', '', '4', '13']);
  });

  test('name an event, as its code does', async () => {
    const events = async (outcome) =>
      (await analyse(file, { type: 'rates', outcomes: [outcome] })).tables.rates[0].events;
    expect(await events(binary('recid', 'Yes'))).toBe(2);
    expect(await events(binary('supervision_level', '2'))).toBe(2);
  });

  test('raise a question where 99 is "DK" among numbers', async () => {
    expect(named(await profileOf(file)).priors.problem).toMatch(/"DK" in row 3/);
    expect(named(await profileOf(file, { columns: { priors: { missing: ['DK'] } } })).priors).toMatchObject({
      problem: '',
      mean: 2.75,
    });
  });
});

describe('a workbook', () => {
  const file = saved('workbook.xlsx');

  test('is read from its first table, or from the sheet named', async () => {
    const first = await profileOf(file);
    expect([first.sheet, first.sheets, codesOf(first)]).toEqual([
      'Releases',
      ['About', 'Releases', 'Counts'],
      ['other_sheets', 'title_rows'],
    ]);
    await expect(profileOf(file, { sheet: 'Arrests' })).rejects.toThrow(/no sheet "Arrests".*"Counts"/);
  });

  test.each(['.', ','])('has the same numbers under the decimal mark %s', async (decimal) => {
    expect(named(await profileOf(file, { sheet: 'counts', decimal })).n).toMatchObject({
      distinct: 2,
      min: 0.3,
      max: 1.234,
    });
  });

  test('in the old format is refused with the remedy', () =>
    expect(profileOf(Buffer.from('d0cf11e0a1b11ae1', 'hex'))).rejects.toThrow(/Save it as .xlsx/));
});

test.each(['plain.sav', 'compressed.sav', 'deflated.zsav', 'stata-14.dta', 'workbook.xlsx'])(
  '%s is refused if it is cut short',
  (name) => expect(profileOf(saved(name).subarray(0, -45))).rejects.toThrow(/damaged/),
);

test('a .zsav file with a changed byte fails its checksum', async () => {
  const bytes = saved('deflated.zsav');
  bytes[bytes.length - 50] ^= 1;
  await expect(profileOf(bytes)).rejects.toThrow(/damaged/);
});

test('a damaged file is read or refused, and never crashes the engine', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...names),
      fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 30 }),
      async (name, changes) => {
        const bytes = saved(name);
        for (const [place, byte] of changes) bytes[place % bytes.length] = byte;
        expect(
          await profileOf(bytes).then(
            () => 'InputError',
            (error) => error.name,
          ),
        ).toBe('InputError');
      },
    ),
    { seed: 1, numRuns: 40 },
  ));

const shared = new URL('../../../shared/data/', import.meta.url);
test.skipIf(!existsSync(shared)).each([
  ['savry_hunan.sav', 246],
  ['qld_stalking.xlsx', 7304],
  ['houston_2010.csv', 86_157],
  ['nij_train.csv', 18_028],
  ['california_parole.csv', 21_859],
])('%s in ../shared has its %i rows, and raises no question', async (name, rows) => {
  const profile = await profileOf(readFileSync(new URL(name, shared)));
  expect([profile.rows, profile.columns.filter(({ problem }) => problem)]).toEqual([rows, []]);
});
