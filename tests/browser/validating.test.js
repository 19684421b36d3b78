import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { formatCell } from '../../web/format';
import { chooseFile, goTo, loadData, settled, tick } from '../support/browser';
import { runCommand } from '../support/command';
import { assessments } from '../support/synthetic';
import { dropFile, isDrawnIn, pageTest, savedStudy, tableText } from './harness';

const file = { name: 'assessments.csv', text: assessments(3000) };
const BLUE = [0, 114, 178];
const region = (page, name) => page.getByRole('region', { name, exact: true });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const picker = (page, name) => page.getByRole('group', { name: new RegExp(`^${name}`) });
const sectionTitles = (page) => page.getByRole('heading', { level: 3 }).allTextContents();

pageTest(
  'a dropped file becomes the whole study in ten interactions, with the numbers of the command',
  async ({ page }) => {
    const interactions = [
      () => dropFile(page, file),
      () => goTo(page, 'Validate a score'),
      () => tick(page, 'Items', 'item1').click(),
      () => tick(page, 'Items', 'item6').click({ modifiers: ['Shift'] }),
      () => page.getByText('Norms, for calibration').click(),
      () => page.getByLabel('Norms', { exact: true }).fill('Level\tRate\nLow\t20%\nMedium\t40%\nHigh\t70%'),
      () => page.getByText('Cases scored twice', { exact: true }).click(),
      () => button(page, 'Add a pair of ratings').click(),
      () => page.getByLabel('First rating').selectOption('total'),
      () => page.getByLabel('Second rating').selectOption('total_again'),
    ];
    expect(interactions.length).toBeLessThanOrEqual(10);
    for (const interact of interactions) await interact();
    await settled(page);
    const study = await savedStudy(page);
    const { sections } = JSON.parse(runCommand(study, { [file.name]: file.text }).stdout).analyses[
      'validation_study-1'
    ];
    expect(new Set(sections.map(({ type }) => type)).size).toBe(10);
    expect(await sectionTitles(page)).toEqual(sections.map(({ title }) => title));
    for (const { chapter, title: heading, blocks, tables } of sections) {
      const section = region(region(page, chapter).first(), heading).first();
      for (const { title, table, columns } of blocks.filter(
        ({ kind, threshold_slider }) => kind === 'table' && !threshold_slider,
      )) {
        const [first] = await tableText(section, title);
        expect(first.slice(0, -1), title).toEqual(
          columns.slice(0, -1).map((column) => formatCell(tables[table][0], column)),
        );
      }
    }
    for (const name of [
      'Rates from low risk',
      'Forest plot',
      'Precision and recall',
      'Calibration plot',
      'Decision curve',
      'Predictive bias',
    ])
      await expect
        .poll(() => isDrawnIn(page.getByRole('img', { name: new RegExp(`^${name}`) }).first(), BLUE), { message: name })
        .toBe(true);

    await button(page, 'Clear data').click();
    await chooseFile(page, 'Open a saved study', { name: 'saved.json', text: study });
    await chooseFile(page, 'Choose the data file', file);
    await settled(page);
    expect(await page.getByLabel('Norms', { exact: true }).inputValue()).toBe('Low\t20%\nMedium\t40%\nHigh\t70%');
    for (const [kind, table] of [
      ['Items', 'Item table'],
      ['Raters', 'Kappa'],
      ['Calibration', 'Expected over observed'],
      ['Audit', 'Recorded against recomputed'],
    ]) {
      await goTo(page, 'Validate a score', 'Whole study');
      await settled(page);
      const inStudy = await tableText(page, table);
      await goTo(page, 'Validate a score', kind);
      await settled(page);
      expect(await tableText(page, table), `${kind} alone`).toEqual(inStudy);
    }
  },
);

for (const kind of ['Whole study', 'Cut points']) {
  pageTest(`cut points move by mouse and by keys in ${kind}, and become a column`, async ({ page }) => {
    await loadData(page, file);
    await goTo(page, 'Validate a score', kind);
    await settled(page);
    const ranges = async () =>
      (await tableText(page, 'Caseloads and rates at these cut points')).map(([, range]) => range);
    const groups = await tableText(page, 'Groups at these cut points');
    expect(await ranges()).toEqual(['under 2', '2 to 4', '5 or more']);
    const handle = page.getByRole('slider', { name: 'Cut point 1' });
    await handle.hover();
    await page.mouse.down();
    await page.getByRole('slider', { name: 'Cut point 2' }).hover();
    await expect
      .poll(ranges, { message: 'while still held, it stops short of its neighbour' })
      .toEqual(['under 4', '4', '5 or more']);
    await page.mouse.up();
    await page.keyboard.press('ArrowLeft');
    await expect.poll(ranges).toEqual(['under 3', '3 to 4', '5 or more']);
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowRight');
    await expect.poll(ranges).toEqual(['under 3', '3 to 5', '6 or more']);
    expect(await tableText(page, 'Groups at these cut points')).not.toEqual(groups);
    await button(page, 'Save as a column…').click();
    await button(page, 'Apply').click();
    await expect
      .poll(async () => (await tableText(page, 'Levels')).map((row) => row.slice(0, 2).join(': ')))
      .toEqual(['Low: under 3', 'Medium: 3 to 5', 'High: 6 or more']);
  });
}

pageTest('a regression takes each kind of outcome and interactions, and saves its predictions', async ({ page }) => {
  await loadData(page, file);
  await goTo(page, 'Regression');
  for (const name of ['sex', 'age', 'total']) await tick(page, 'Predictors', name).click();
  await page.getByText('Interactions', { exact: true }).click();
  await page.getByLabel('Add an interaction of').selectOption('total');
  await page.getByLabel('With', { exact: true }).selectOption('sex');
  await page.getByLabel("Use Firth's method").check();
  await settled(page);
  expect((await tableText(page, 'Coefficients')).at(-1).slice(0, 3)).toEqual(['total × sex', 'M', 'F']);
  expect(await region(page, 'Coefficients').textContent()).toMatch(
    /Estimated by Firth's method.*Errors are clustered by person/,
  );

  await page.getByLabel('Outcome', { exact: true }).selectOption('next_offence');
  await tick(page, 'Predictors', 'sex').click();
  await page.getByRole('group', { name: 'Reference levels' }).getByLabel('next_offence').selectOption('Theft');
  await settled(page);
  expect((await tableText(page, 'Coefficients')).map(([own]) => own).join()).toBe(
    'Drug,Drug,Drug,Violence,Violence,Violence',
  );

  await page.getByLabel('Outcome', { exact: true }).selectOption('log_gap');
  await settled(page);
  expect(await page.locator('.summary').textContent()).toMatch(/of the variance in log_gap/);
  await button(page, 'Save predicted values…').click();
  await button(page, 'Apply').click();
  await page.getByText('predicted is the prediction of log_gap in 3,000 of 3,000 rows').waitFor();
});

pageTest('what hung on the old score goes with it, and a half-filled pair blocks nothing', async ({ page }) => {
  await loadData(page, file);
  await goTo(page, 'Validate a score', 'Bias');
  await goTo(page, 'Validate a score', 'Whole study');
  await page.getByLabel('Total score').selectOption('age');
  await page.getByText('Cases scored twice', { exact: true }).click();
  await button(page, 'Add a pair of ratings').click();
  await settled(page);
  const { analyses } = JSON.parse(await savedStudy(page));
  expect(analyses.map(({ score, levels, pairs }) => [score, levels, pairs])).toEqual([['age', undefined, []]]);
  await goTo(page, 'Validate a score', 'Bias');
  expect(await page.getByLabel('Total score').inputValue()).toBe('age');
});

const savry = fileURLToPath(new URL('../../../shared/data/savry_hunan.sav', import.meta.url));

pageTest.skipIf(!existsSync(savry))('savry_hunan.sav in ../shared runs from its items to bias', async ({ page }) => {
  await loadData(page, savry);
  await goTo(page, 'Validate a score');
  await picker(page, 'Items').getByRole('searchbox').fill('SAVRY');
  await button(page, 'Select matches').click();
  await button(page, 'Sum these into a total score').click();
  await tick(page, 'Groups', 'offender').click();
  await page.getByRole('heading', { name: 'By offender' }).waitFor();
  await settled(page);
  expect(await tableText(page, 'Item table')).toHaveLength(24);
  expect(await region(page, 'Findings').textContent()).toMatch(
    /Of 246 cases scored on total, 63 .*sum of its items in all 246 .*Only 63 cases had/,
  );
  expect(await page.getByRole('alert').count()).toBe(0);
});
