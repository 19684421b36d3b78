// The whole validation study and the regressions, on synthetic assessments with 43 items, beside scikit-learn.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { launchBrowser } from '../support/browser.js';
import { assessments } from '../support/synthetic.js';
import { timeJob } from './jobs.mjs';
import { saved } from './tables.mjs';

const outcome = { kind: 'binary', column: 'rearrest', event: '1' };
const items = Array.from({ length: 43 }, (_, index) => `item${index + 1}`);
const regression = { type: 'regression', outcome, predictors: items, cluster: '' };
const study = {
  type: 'validation_study',
  score: 'total',
  levels: 'level',
  outcomes: [outcome],
  groups: ['race', 'sex'],
  items,
  pairs: [{ first: 'total', second: 'total_again' }],
  predictors: ['age'],
  probability: 'stated_risk',
};

const JOBS = {
  'whole study': { ...study, cluster: '' },
  'whole study, by person': study,
  logistic: regression,
  'logistic, by person': { ...regression, cluster: 'person' },
  Firth: { ...regression, firth: true },
  linear: { ...regression, outcome: { kind: 'number', column: 'log_gap' } },
  multinomial: { ...regression, outcome: { kind: 'class', column: 'next_offence' } },
};

export async function timeValidating(python) {
  const browser = await launchBrowser();
  const rows = [];
  for (const size of [2000, 100_000, 1_000_000]) {
    const path = saved(`assessments-${size}`, () => assessments(size, 12, items.length));
    const peers = JSON.parse(execFileSync(python, [join(import.meta.dirname, 'validating_peers.py'), path]));
    for (const [job, analysis] of Object.entries(JOBS))
      rows.push({ rows: size, job, ...(await timeJob(browser, path, analysis)), 'peer seconds': peers[job] });
  }
  await browser.close();
  console.table(rows);
}
