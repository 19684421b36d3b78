import type { Analysis, ExploreType } from '../../../wasm/study';

/** Each type of analysis has a screen; that of "describe" is the Data screen. */
export type Screen = Analysis['type'] | 'prepare';

export const exploreTitles: Record<ExploreType, string> = {
  rates: 'Rates by group',
  crosstab: 'Cross-table',
  distribution: 'Distributions',
  cohorts: 'Compare cohorts',
  correlations: 'Correlations',
  rules: 'Association rules',
};

/** In the order of the side bar, where one item stands for all of those that explore. */
export const titles: Record<Screen, string> = {
  describe: 'Data',
  prepare: 'Prepare',
  ...exploreTitles,
  auc: 'Validate a score',
  regression: 'Logistic regression',
  compare: 'Build models',
  survival: 'Time to event',
};

export const explores = (screen: Screen): screen is ExploreType => screen in exploreTitles;
