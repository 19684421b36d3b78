// Boosting and the forest beside the native libraries, one core each.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { runCommand } from '../support/command.js';
import { median, REPEATS } from './timing.mjs';

const MODELS = {
  boosting: { rounds: 300, leaves: 31, learning_rate: 0.05, min_leaf: 20, early_stopping: false },
  forest: { trees: 200, min_leaf: 10 },
};

export function analysisOf(file, analysis, flags = []) {
  const { status, stdout, stderr } = runCommand({ data: { file }, analyses: [{ id: 'a', ...analysis }] }, {}, [
    '--json',
    ...flags,
  ]);
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout).analyses.a;
}

function predictorsOf(table) {
  const columns = analysisOf(table.path(), { type: 'describe' }).tables.columns.filter(
    ({ column }) => !table.unused.test(column),
  );
  return columns.map(({ column, type, distinct, levels }) => ({
    name: column,
    levels,
    unordered: type === 'category' && distinct > 2,
  }));
}

/** Each repeat is a new process, so the time includes WebAssembly's warm-up. */
function ours(table, predictors, learner) {
  const analysis = {
    type: 'compare',
    outcome: table.outcome,
    predictors: predictors.map(({ name }) => name),
    models: [{ learner, params: MODELS[learner] }],
    validation: { kind: 'column', column: 'split', test: 'test' },
  };
  const rows = Array.from({ length: REPEATS }, () =>
    analysisOf(table.path(), analysis, ['--workers', '1']).tables.leaderboard.find(({ model }) => model === learner),
  );
  return { seconds: median(rows.map((row) => row.fit_seconds)), auc: rows[0].auc };
}

export function timeLearners(table, python) {
  const predictors = predictorsOf(table);
  const args = [table.path(), table.outcome.column, table.outcome.event, JSON.stringify(predictors)];
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  const peers = JSON.parse(
    execFileSync(python, [join(import.meta.dirname, 'learner_peers.py'), ...args], { encoding: 'utf8', env }),
  );
  return Object.keys(MODELS).flatMap((learner) => {
    const own = ours(table, predictors, learner);
    return peers[learner].map(({ peer, seconds, auc }) => ({
      table: table.name,
      learner,
      peer,
      seconds: +own.seconds.toFixed(3),
      'peer seconds': +seconds.toFixed(3),
      'times faster': +(seconds / own.seconds).toFixed(2),
      AUC: +own.auc.toFixed(4),
      'peer AUC': +auc.toFixed(4),
      'meets target': seconds / own.seconds >= 2 && own.auc >= auc - 0.005,
    }));
  });
}
