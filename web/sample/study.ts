import type { BinaryOutcome, Study } from '../../wasm/study';

const outcome: BinaryOutcome = { kind: 'binary', column: 'rearrest_2_years', event: 'Yes' };
const predictors = ['age', 'prior_arrests', 'offense', 'substance_use', 'employed'];

export const sampleStudy: Study = {
  format: 1,
  seed: 1,
  data: { file: 'synthetic-sample.csv' },
  analyses: [
    {
      id: 'validation_study-1',
      type: 'validation_study',
      score: 'risk_score',
      levels: 'risk_level',
      outcomes: [outcome],
      groups: ['sex'],
      items: ['item_priors', 'item_youth', 'item_substance', 'item_unemployed', 'item_attitude'],
      norms: { Low: 0.15, Medium: 0.35, High: 0.6 },
      cut_points: [9, 14],
      pairs: [{ first: 'risk_score', second: 'second_rating' }],
      predictors: ['offense'],
    },
    {
      id: 'auc-1',
      type: 'auc',
      scores: ['risk_score', 'risk_level'],
      outcomes: [outcome],
      groups: ['sex'],
      lower_is_riskier: [],
    },
    { id: 'regression-1', type: 'regression', outcome, predictors, confirmed: [], reference: { offense: 'Violent' } },
    {
      id: 'compare-1',
      type: 'compare',
      outcome,
      predictors,
      confirmed: [],
      models: ['logistic', 'tree', 'forest', 'boosting'].map((learner) => ({ id: learner, learner, params: {} })),
      validation: { kind: 'kfold', folds: 5 },
      scores: ['risk_score'],
      groups: [],
      lower_is_riskier: [],
    },
    {
      id: 'survival-1',
      type: 'survival',
      outcome: { kind: 'survival', time: 'months_at_risk', column: 'rearrested', event: 'Yes' },
      group: 'risk_level',
      score: 'risk_score',
      times: [12, 24, 36],
      lower_is_riskier: [],
    },
  ],
};
