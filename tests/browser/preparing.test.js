import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { chooseFile, goTo, loadData, settled, tick } from '../support/browser';
import { runCommand } from '../support/command';
import { courtLog, releasesAndArrests } from '../support/synthetic';
import { isDrawnIn, pageTest, savedStudy, tableText, type } from './harness';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });
const flowOf = async (page) => {
  await page.locator('.results[aria-busy="false"]').waitFor();
  return tableText(page, 'From the file to the analysis');
};
const number = (text) => Number(text.replaceAll(',', ''));

async function apply(page) {
  await button(page, 'Apply').click();
  await page.getByText('First rows after this step').waitFor();
}

pageTest('a court log becomes three outcomes and a model, with no formula typed', async ({ page }) => {
  const log = courtLog(5000);
  await loadData(page, { name: 'court.csv', text: log });
  await goTo(page, 'Prepare');
  await button(page, 'Filter rows').click();
  await field(page, 'Column').selectOption('verdict');
  await page.getByLabel(/^Guilty/).check();
  await apply(page);
  await button(page, 'Done').click();

  await button(page, 'History from an event log').click();
  await button(page, 'Move Public order up').click();

  await field(page, 'Order or sentence').selectOption('order');
  const orders = page.getByRole('group', { name: 'Orders, from least to most serious' });
  for (const move of ['Detention down', 'Detention down', 'Detention down', 'Reprimand up', 'Reprimand up'])
    await button(orders, `Move ${move}`).click();

  await field(page, 'Records end on').fill('2021-12-31');
  await field(page, 'People leave the records at age').fill('17');
  await field(page, 'and months').fill('1');
  await apply(page);
  const added = (await tableText(page, 'New columns')).map((cells) => cells.join('|')).join('\n');
  expect(added).toMatch(/^another_event.*^next_offence.*Public order < Drug < Theft < Violence.*^log_months_to_next/ms);
  expect(added).toMatch(/^most_serious_so_far.*Reprimand < Fine < Probation < Detention/m);
  await button(page, 'Done').click();

  const guilty = log
    .split('\n')
    .filter((line) => line.includes('Guilty'))
    .map((line) => line.split(','));
  const distinct = (key) => new Set(guilty.map(key)).size;
  expect((await flowOf(page)).at(-1).slice(-2).map(number)).toEqual([
    distinct(([id, , , day]) => id + day),
    distinct(([id]) => id),
  ]);

  await goTo(page, 'Build models');
  await button(page, 'Select all').click();
  await tick(page, 'Predictors', 'next_offence').check();
  await page.getByRole('table', { name: 'Predictors left out' }).waitFor();
  await settled(page);
  expect(await tableText(page, 'Predictors left out')).toEqual([['next_offence', 'was not known at the start date']]);
  await page.getByText("each youth_id's rows kept together").first().waitFor();

  const study = await savedStudy(page);
  expect(study).not.toContain('formula');
  const [{ tables }] = Object.values(JSON.parse(runCommand(study, { 'court.csv': log }).stdout).analyses);
  const [best] = tables.leaderboard;
  expect([best.auc > 0.7, best.auc < 0.9]).toEqual([true, true]);
  expect((await tableText(page, 'Leaderboard'))[0]).toContain(best.auc.toFixed(3));

  await tick(page, 'Used only if you confirm', 'next_offence').check();
  await page.getByRole('table', { name: 'Predictors left out' }).waitFor({ state: 'detached' });
});

pageTest('outcomes come from a second file, steps move and undo, and the study reopens', async ({ page }) => {
  const { releases, arrests } = releasesAndArrests(600);
  const [first, second] = [
    { name: 'releases.csv', text: releases },
    { name: 'arrests.csv', text: arrests },
  ];
  await loadData(page, first);
  await goTo(page, 'Prepare');
  await button(page, 'Outcomes from dates').click();
  await chooseFile(page.getByRole('group', { name: 'A second file of events' }), 'Choose the file', second);
  await field(page, 'Date of the event').selectOption('arrested');
  await button(page, 'Apply').click();
  await page.getByText('Still needed: Records end on.').waitFor();
  await field(page, 'Records end on').fill('2020-12-31');
  await apply(page);
  await button(page, 'Done').click();
  await button(page, 'Sum items').click();
  await button(page, 'Select all').click();
  await apply(page);
  await button(page, 'Done').click();
  await button(page, 'Cut a total into levels').click();
  await field(page, 'Total').selectOption('total');
  await type(field(page, 'Each later level starts at'), '1, 3');
  await apply(page);
  expect((await tableText(page, 'Levels')).map((cells) => cells.slice(0, 2).join())).toEqual([
    'Low,under 1',
    'Medium,1 to 2',
    'High,3 or more',
  ]);
  await button(page, 'Done').click();
  const flow = await flowOf(page);

  await button(page, 'Move up step 3').click();
  await page
    .getByRole('alert')
    .getByText(/Step 2.*no column "total"/)
    .waitFor();
  await goTo(page, 'Explore');
  await page.getByText('No analysis can run until the data are prepared').waitFor();
  await goTo(page, 'Prepare');
  await button(page, 'Undo').click();
  await page.getByRole('table', { name: 'From the file to the analysis' }).waitFor();
  expect(await flowOf(page)).toEqual(flow);

  await goTo(page, 'Explore');
  await tick(page, 'Groups', 'total_level').check();
  await page.getByRole('cell', { name: 'Medium' }).waitFor();
  const rates = await tableText(page, 'Rates');
  await expect.poll(() => isDrawnIn(page.locator('canvas'), [169, 205, 228])).toBe(true);

  const study = { name: 'study.json', text: await savedStudy(page) };
  await button(page, 'Clear data').click();
  await chooseFile(page, 'Open a saved study', study);
  await chooseFile(page, 'Choose the data file', first);
  await page.getByText('This step needs the file arrests.csv').waitFor();
  await chooseFile(page, 'Choose arrests.csv', second);
  await page.getByRole('table', { name: 'From the file to the analysis' }).waitFor();
  await goTo(page, 'Explore');
  await settled(page);
  expect(await tableText(page, 'Rates')).toEqual(rates);

  // Another file of the same name, chosen and then cancelled, changes nothing.
  const nextYear = releasesAndArrests(700, 2);
  await goTo(page, 'Prepare');
  await button(page, 'Edit step 1').click();
  await chooseFile(page, 'Choose another', { ...second, text: nextYear.arrests });
  await page.getByText('How arrests (2).csv was read').waitFor();
  await button(page, 'Cancel').click();
  await tick(page, 'Measured after the start date', 'born').check();
  await goTo(page, 'Explore');
  await settled(page);
  expect(await tableText(page, 'Rates')).toEqual(rates);

  // Next year's releases are never matched with last year's arrests.
  await chooseFile(page, 'Open another file', { ...first, text: nextYear.releases });
  await button(page, 'Next: a step needs you').click();
  await page.getByText('This step needs the file arrests.csv').waitFor();
  await chooseFile(page, 'Open another file', { ...second, text: nextYear.arrests });
  expect((await flowOf(page))[0]).toContain('700');
  const files = { 'releases.csv': nextYear.releases, 'arrests.csv': nextYear.arrests };
  expect(JSON.parse(runCommand(await savedStudy(page), files).stdout).data.rows).toBe(700);
});

pageTest('the page asks what a file cannot show, and offers a workbook’s sheets', async ({ page }) => {
  const firstRow = () =>
    page.getByRole('region', { name: 'First rows' }).locator('tbody tr').first().locator('td').allTextContents();
  await loadData(page, { name: 'a.txt', text: 'seen\tfine\n03/04/2020\t1,234\n' });
  await button(page, 'Day, month, year').click();
  await button(page, 'Thousands: 1234').click();
  await expect.poll(() => page.getByRole('group', { name: 'Question' }).count()).toBe(0);
  expect((await tableText(page, 'Columns')).map((cells) => cells[5])).toEqual([
    '2020-04-03 to 2020-04-03',
    '1234 to 1234',
  ]);

  const saved = (name) => ({ name, text: readFileSync(new URL(`../reference/formats/${name}`, import.meta.url)) });
  await chooseFile(page, 'Open another file', saved('workbook.xlsx'));
  await field(page, 'Sheet').selectOption('Counts');
  await expect.poll(firstRow).toEqual(['2018', '0.3']);
  await chooseFile(page, 'Open another file', saved('deflated.zsav'));
  await page.getByText('Total score').waitFor();
});

pageTest('every kind of exploring draws, and labels stay text', async ({ page }) => {
  await loadData(page, { name: 'a.csv', text: releasesAndArrests(300).releases.replaceAll(',F,', ',<img src=x>,') });
  await goTo(page, 'Explore');
  const drawn = async () => {
    await settled(page);
    await expect.poll(() => isDrawnIn(page.locator('canvas').last(), [169, 205, 228])).toBe(true);
  };
  await button(page, 'Cross-table').click();
  await field(page, 'Columns').selectOption('item1');
  await page.getByRole('cell', { name: '<img src=x>' }).first().waitFor();
  await button(page, 'Distributions').click();
  await tick(page, 'Numbers', 'item1').check();
  await drawn();
  await button(page, 'Compare cohorts').click();
  await field(page, 'Column of cohorts').selectOption('sex');
  await button(page, 'Select all').click();
  await drawn();
  await button(page, 'Correlations').click();
  await button(page, 'Select all').click();
  await settled(page);
  expect((await tableText(page, 'Spearman correlations')).map((cells) => cells.length)).toEqual([5, 5, 5, 5]);
  await button(page, 'Association rules').click();
  await button(page, 'Select all').click();
  await page.getByText(/^Found \d+ rules/).waitFor();
  expect(await page.locator('img').count()).toBe(0);
});
