import { describe, expect, test } from 'vitest';
import { codesOf, prepared } from '../support/engine';

const csv = (...lines) => `${lines.join('\n')}\n`;

describe('follow_up', () => {
  const step = { step: 'follow_up', start: 'out', event: 'back', data_end: '2020-12-31', months: 12, as: 'y' };
  const follow = (content, more, files) => prepared(content, [{ ...step, ...more }], { files });

  test('counts both ends of the horizon, and leaves out everyone who was not followed to it', async () => {
    const { columns } = await follow(
      csv(
        'out,back',
        '2019-03-01,2019-03-01',
        '2019-03-01,2020-03-01 23:00',
        '2019-03-01,2020-03-02',
        '2019-12-31,',
        '2020-01-01,2020-01-02',
        '2020-01-01,2021-01-05',
        ',2020-01-01',
      ),
    );
    expect(columns.y).toEqual(['1', '1', '0', '0', '', '', '']);
    expect(columns.y_days).toEqual(['0', '366', '367', '366', '1', '365', '']);
    expect(columns.y_event).toEqual(['1', '1', '1', '0', '1', '0', '']);
  });

  test('refuses events before the start, or leaves them out', async () => {
    const file = csv('out,back', '2019-03-01,2019-02-01', '2019-03-01,');
    expect((await follow(file)).failure).toMatch(/before "out" in 1 row \(row 2\).*"early_events"/);
    expect((await follow(file, { early_events: 'leave_out' })).columns.y).toEqual(['', '0']);
  });

  test('ends when a person ages out', async () => {
    const file = csv(
      'born,out,back',
      '2002-06-01,2018-06-01,2019-06-02',
      '2002-06-01,2018-06-02,2018-07-01',
      ',2018-06-01,',
    );
    const { columns } = await follow(file, { birth: 'born', age_limit: 17 });
    expect([columns.y, columns.y_days, columns.y_event]).toEqual([
      ['0', '', ''],
      ['365', '29', ''],
      ['0', '1', ''],
    ]);
  });

  test('asks about an arrest on the start date in a second file', async () => {
    const [file, files] = [
      csv('id,out', 'A,2019-03-01', 'B,2019-03-01', ',2019-03-01'),
      { 'b.csv': csv('id,back', 'a,2019-03-11', 'a,2019-03-01', 'a,2018-01-01') },
    ];
    const from = { from: { file: 'b.csv' }, person: 'id' };
    expect((await follow(file, from, files)).failure).toMatch(/"same_day"/);
    expect((await follow(file, { ...from, same_day: 'event' }, files)).columns.y_days).toEqual(['0', '671', '']);
    expect((await follow(file, { ...from, same_day: 'index' }, files)).columns.y_days).toEqual(['10', '671', '']);
  });

  test('takes custody before the event out of the time, once, and moves no horizon', async () => {
    const file = csv('id,out,back', 'A,2019-01-01,2019-01-31', 'B,2019-01-01,');
    const spells = csv(
      'id,in,until',
      'A,2019-01-05,2019-01-12',
      'A,2018-12-01,2019-01-03',
      'A,2019-01-10,2019-01-15',
      'A,2019-01-31,2019-06-01',
      'B,2019-01-11,',
    );
    const custody = { person: 'id', custody_from: { file: 'b.csv' }, custody_start: 'in', custody_end: 'until' };
    const { columns } = await follow(file, custody, { 'b.csv': spells });
    expect([columns.y_days, columns.y]).toEqual([
      ['18', '10'],
      ['1', '0'],
    ]);
    const inColumns = csv(
      'out,back,in,until',
      '2019-01-01,2019-01-31,2019-01-05,2019-01-12',
      '2019-01-01,2019-01-31,,',
    );
    expect((await follow(inColumns, { custody_start: 'in', custody_end: 'until' })).columns.y_days).toEqual([
      '23',
      '30',
    ]);
  });

  test('takes each row’s own end from a column', async () => {
    const file = csv('out,back,until', '2018-01-01,,2019-01-01', '2018-01-01,,2018-12-31');
    expect((await follow(file, { data_end: 'until' })).columns.y).toEqual(['0', '']);
  });
});

test('history invents no label for a day whose charges differ', async () => {
  const log = csv(
    'who,day,verdict,bail',
    'A,2020-01-01,Guilty,No',
    'A,2020-01-01,Not guilty,Yes',
    'A,2020-01-02,Guilty,No',
    'A,2020-01-02,,No',
  );
  expect((await prepared(log, [{ step: 'history', person: 'who', date: 'day' }])).columns).toMatchObject({
    verdict: ['', 'Guilty'],
    bail: ['Yes', 'No'],
  });
});

test('history makes one event of a day’s charges, led by the most serious', async () => {
  const log = csv(
    'who,day,offence,order',
    'A,2020-03-01,Theft,Fine',
    'A,2020-01-01 09:00,Theft,Jail',
    'B,2020-02-01,Theft,',
    'A,2020-01-01 14:00,Assault,Fine',
    ',2020-02-01,Theft,Fine',
  );
  const step = {
    step: 'history',
    person: 'who',
    date: 'day',
    offence: 'offence',
    order: 'order',
    order_levels: ['Fine', 'Jail'],
  };
  expect((await prepared(log, [step])).failure).toMatch(/several types.*"offence_levels"/);
  const { columns, report } = await prepared(log, [{ ...step, offence_levels: ['Theft', 'Assault'] }]);
  expect(columns).toMatchObject({
    offence: ['Assault', 'Theft', 'Theft'],
    event_number: ['1', '2', '1'],
    mean_matters: ['2', '1.5', '1'],
    most_serious_so_far: ['Jail', 'Jail', ''],
    share_Theft: ['0.5', '0.75', '1'],
    another_event: ['1', '0', '0'],
    next_offence: ['Theft', '', ''],
    days_to_next: ['60', '', ''],
    days_observed: ['60', '0', '29'],
  });
  expect(codesOf(report)).toContain('no_person_or_date');
});
