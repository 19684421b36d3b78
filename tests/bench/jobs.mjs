// Whole jobs on synthetic caseloads, through the command and through the page, beside a peer for each.
import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { findOnPath } from '../../scripts/shell.mjs';
import { chooseFile, launchBrowser, openPage, settled } from '../support/browser.js';
import { analysisOf } from './learners.mjs';
import { caseloadFile } from './tables.mjs';
import { secondsOf, typical } from './timing.mjs';

const outcome = { kind: 'binary', column: 'rearrest', event: '1' };
const predictors = ['age', 'priors', 'offense', 'sex', 'region', 'rating'];
const models = ['logistic', 'tree', 'forest', 'boosting'].map((learner) => ({ learner }));

const JOBS = {
  reading: { type: 'describe' },
  'AUC grid': {
    type: 'auc',
    scores: ['decile', 'rating', 'priors'],
    outcomes: [outcome, { kind: 'binary', column: 'failed', event: 'Yes' }],
    groups: ['sex', 'region'],
  },
  regression: { type: 'regression', outcome, predictors },
  survival: {
    type: 'survival',
    outcome: { kind: 'survival', time: 'months', column: 'failed', event: 'Yes' },
    group: 'region',
    score: 'rating',
  },
  'four models': { type: 'compare', outcome, predictors, models, validation: { kind: 'holdout' } },
};

function peerSeconds(path, python) {
  const run = (program, script) =>
    JSON.parse(execFileSync(program, [join(import.meta.dirname, script), path], { encoding: 'utf8' }));
  const rscript = findOnPath(['Rscript']);
  if (!rscript) console.log('Skipped the survival peer: R is absent.');
  return { ...run(python, 'job_peers.py'), ...(rscript && run(rscript, 'job_peers.R')) };
}

/** In the page: notes how long each analysis takes to be drawn, and the longest freeze. */
function watchPage() {
  const watched = (globalThis.watched = { freeze: 0 });
  const afterFrame = (then) => requestAnimationFrame(() => setTimeout(then)); // Charts come a frame after tables.
  new PerformanceObserver((list) =>
    list.getEntries().forEach(({ duration }) => (watched.freeze = Math.max(watched.freeze, duration))),
  ).observe({ type: 'longtask' });
  new MutationObserver(() => {
    const status = document.querySelector('.run')?.dataset.status;
    if (status === 'running') watched.start ??= performance.now();
    if (status === 'done' && watched.start && !document.querySelector('.study[aria-busy="true"]'))
      afterFrame(() => afterFrame(() => (watched.end ??= performance.now())));
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}

async function inPage(browser, path, analysis) {
  const { page } = await openPage(browser);
  await page.evaluate(watchPage);
  let seconds;
  if (analysis === JOBS.reading) {
    seconds = await secondsOf(async () => {
      await chooseFile(page, 'Choose a file', path);
      await page.waitForFunction(() => document.querySelector('.columns'));
    });
  } else {
    const study = { format: 1, data: { file: basename(path) }, analyses: [{ id: 'a', ...analysis }] };
    await chooseFile(page, 'Open a saved study', { name: 'study.json', text: JSON.stringify(study) });
    await chooseFile(page, 'Choose the data file', path);
    await settled(page);
    seconds = await (
      await page.waitForFunction(() => (globalThis.watched.end - globalThis.watched.start) / 1000)
    ).jsonValue();
  }
  const freeze = await page.evaluate(() => globalThis.watched.freeze);
  await page.context().close();
  return { seconds, freeze };
}

export async function timeJob(browser, path, analysis) {
  const freezes = [];
  const page = await typical(async () => {
    const { seconds, freeze } = await inPage(browser, path, analysis);
    freezes.push(freeze);
    return seconds;
  });
  const command = await typical(() => secondsOf(() => analysisOf(path, analysis)));
  return { page, 'longest freeze (ms)': Math.max(...freezes), 'command, with reading': command };
}

export async function timeJobs(python) {
  const browser = await launchBrowser();
  const rows = [];
  for (const size of [2000, 100_000, 1_000_000]) {
    const path = caseloadFile(size);
    const peers = peerSeconds(path, python);
    for (const [job, analysis] of Object.entries(JOBS)) {
      rows.push({ rows: size, job, ...(await timeJob(browser, path, analysis)), ...peers[job] });
    }
  }
  const opening = await typical(() =>
    secondsOf(async () => (await openPage(browser)).page.getByText('Drop your data file here').waitFor()),
  );
  await browser.close();
  const [one, two] = [await modelSeconds('1'), await modelSeconds('2')];
  console.table(rows);
  console.log(
    `The page opens in ${opening} s. Four models, five folds, 100,000 rows: ${one} s on one worker, ${two} s on two.`,
  );
}

const modelSeconds = (workers) =>
  typical(() =>
    secondsOf(() =>
      analysisOf(caseloadFile(100_000), { ...JOBS['four models'], validation: { kind: 'kfold' } }, [
        '--workers',
        workers,
      ]),
    ),
  );
