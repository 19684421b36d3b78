// Reading, steps and exploring on synthetic files, through the command and through the page, beside pandas.
import { execFileSync } from 'node:child_process';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { chooseFile, launchBrowser, openPage } from '../support/browser.js';
import { command } from '../support/command.js';
import { courtLog, OFFENCES, ORDERS, releasesAndArrests } from '../support/synthetic.js';
import { caseloadFile, continuous, saved } from './tables.mjs';
import { secondsOf, typical } from './timing.mjs';

const peer = (python, ...args) =>
  execFileSync(python, [join(import.meta.dirname, 'data_peers.py'), ...args], { encoding: 'utf8' });
const logFile = (rows) => saved(`log-${rows}`, () => courtLog(rows, 5));

function commandSeconds(path, { steps = [], analysis }) {
  const study = join(dirname(path), 'timed.json');
  writeFileSync(study, JSON.stringify(studyOf(path, steps, analysis)));
  return typical(() =>
    secondsOf(() => execFileSync(process.execPath, [command, 'run', study, '--json'], { maxBuffer: 2 ** 28 })),
  );
}

const studyOf = (path, steps, analysis) => ({
  format: 1,
  data: { file: basename(path), steps },
  analyses: analysis ? [{ id: 'a', ...analysis }] : [],
});

/** From giving the page its files to seeing the data or the result. */
const pageSeconds = (browser, path, { steps = [], analysis, second }) =>
  typical(async () => {
    const { page } = await openPage(browser);
    await chooseFile(page, 'Open a saved study', {
      name: 'study.json',
      text: JSON.stringify(studyOf(path, steps, analysis)),
    });
    if (second) await chooseFile(page, 'Choose the data file', second);
    await page.waitForTimeout(500); // The engine compiles while a person finds their file.
    const seconds = await secondsOf(async () => {
      await chooseFile(page, 'Choose the data file', path);
      await page.waitForFunction(
        (shown) => document.querySelector(shown),
        analysis ? '.run[data-status="done"]' : '.columns',
        { timeout: 0 },
      );
    });
    await page.context().close();
    return seconds;
  });

async function timeReading(browser, python) {
  const quoted = (line) => `"${line.replaceAll(',', '","')}"`;
  const converted = (rows, ending) => {
    const path = caseloadFile(rows).replace(/csv$/, ending);
    if (!existsSync(path)) peer(python, 'save', caseloadFile(rows), path);
    return path;
  };
  const files = [
    caseloadFile(1_800_000),
    logFile(1_800_000),
    saved('quoted-log', () => courtLog(1_450_000, 6).trim().split('\n').map(quoted).join('\r\n')),
    saved('continuous-large', () => continuous(660_000)),
    ...['sav', 'dta'].map((ending) => converted(1_000_000, ending)),
    converted(100_000, 'xlsx'),
    ...['sav', 'dta', 'xlsx'].map((ending) => converted(2000, ending)),
  ];
  const rows = [];
  for (const path of files) {
    const times = { page: await pageSeconds(browser, path, {}), command: await commandSeconds(path, {}) };
    rows.push({
      file: basename(path),
      MB: +(statSync(path).size / 1e6).toFixed(1),
      ...times,
      pandas: Number(peer(python, 'read', path)),
    });
  }
  console.table(rows);
}

function jobsAt(size) {
  let pair;
  const [releases, arrests] = ['releases', 'arrests'].map((name) =>
    saved(`${name}-${size}`, () => (pair ??= releasesAndArrests(size, 5))[name]),
  );
  const [log, caseload, from] = [logFile(size), caseloadFile(size), { file: basename(arrests) }];
  const history = {
    step: 'history',
    person: 'youth_id',
    date: 'heard',
    birth: 'born',
    data_end: '2021-12-31',
    age_limit: 17,
  };
  const ranks = { offence: 'offence', offence_levels: OFFENCES, order: 'order', order_levels: ORDERS };
  const followUp = {
    step: 'follow_up',
    start: 'released',
    from,
    person: 'id',
    event: 'arrested',
    data_end: '2020-12-31',
  };
  const [numbers, groups] = [
    ['age', 'priors', 'decile', 'rating', 'months'],
    ['sex', 'region', 'offense'],
  ];
  const outcome = { kind: 'binary', column: 'rearrest', event: '1' };
  const jobs = {
    history: [log, { steps: [{ ...history, ...ranks }] }],
    'follow-up': [releases, { steps: [{ ...followUp, months: [12, 24, 36], as: 'y' }], second: arrests }],
    join: [releases, { steps: [{ step: 'join', from, key: 'id', duplicates: 'first' }], second: arrests }],
    'formula and filter': [
      caseload,
      {
        steps: [
          { step: 'compute', formula: 'age / 10 + priors * rating', as: 'x' },
          { step: 'filter', formula: 'x > 3' },
        ],
      },
    ],
    rates: [caseload, { analysis: { type: 'rates', outcomes: [outcome], groups } }],
    distribution: [caseload, { analysis: { type: 'distribution', columns: numbers, group: 'region' } }],
    correlations: [caseload, { analysis: { type: 'correlations', columns: numbers } }],
    rules: [
      caseload,
      { analysis: { type: 'rules', columns: [...groups, 'level', 'rearrest', 'failed'], max_conditions: 3 } },
    ],
  };
  return { jobs, files: [log, caseload, releases, arrests] };
}

export async function timeData(python) {
  const browser = await launchBrowser();
  await timeReading(browser, python);
  const rows = [];
  for (const size of [2000, 1_000_000]) {
    const { jobs, files } = jobsAt(size);
    const peers = JSON.parse(peer(python, 'jobs', ...files));
    for (const [job, [path, request]] of Object.entries(jobs)) {
      const reading = await commandSeconds(path, {});
      const times = { page: await pageSeconds(browser, path, request), command: await commandSeconds(path, request) };
      rows.push({ rows: size, job, ...times, 'of which reading': reading, 'pandas, job alone': peers[job] });
    }
  }
  await browser.close();
  console.table(rows);
}
