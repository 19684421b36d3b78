import type { Analysis } from '../../../wasm/study';

/** In the order of the side bar. */
export const titles: Record<Analysis['type'], string> = {
  describe: 'Data',
  auc: 'Validate a score',
  regression: 'Logistic regression',
  compare: 'Build models',
  survival: 'Time to event',
};
