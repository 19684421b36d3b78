import type { JSX } from 'preact';
import type { CompareAnalysis } from '../../../wasm/study';
import { seed, setSeed, setterOf } from '../state/workspace';
import { ColumnPicker } from './ColumnPicker';
import { groupChoices, OutcomeFields, PredictorPicker, scoreChoices, ScoreDirections } from './columns';
import { ConfirmedFields } from './ConfirmedFields';

import { NumberField } from './fields';
import { ModelFields } from './ModelFields';

import { ValidationFields } from './ValidationFields';

export function CompareForm({ analysis }: { analysis: CompareAnalysis }): JSX.Element {
  const { outcome, predictors, models, validation, scores, groups, lower_is_riskier } = analysis;
  const set = setterOf(analysis);
  const reserved = [outcome.column, validation.person, validation.kind === 'column' ? validation.column : undefined];
  return (
    <>
      <OutcomeFields value={outcome} onChange={set('outcome')} />
      <PredictorPicker reserved={reserved} benchmarks={scores} value={predictors} onChange={set('predictors')} />
      <ConfirmedFields analysis={{ ...analysis }} onChange={set('confirmed')} />
      <ModelFields models={models} onChange={set('models')} />
      <fieldset>
        <legend>Validation</legend>
        <ValidationFields validation={validation} onChange={set('validation')} />
        <NumberField
          label="Random seed"
          help="The same seed gives the same numbers."
          value={seed.value}
          placeholder="1"
          min={0}
          max={2 ** 32 - 1}
          whole
          onChange={setSeed}
        />
      </fieldset>
      <ColumnPicker
        label="Existing scores"
        help="Shown beside the models."
        {...scoreChoices}
        value={scores}
        onChange={set('scores')}
      >
        <ScoreDirections scores={scores} value={lower_is_riskier} onChange={set('lower_is_riskier')} />
      </ColumnPicker>
      <ColumnPicker {...groupChoices} value={groups} onChange={set('groups')} />
    </>
  );
}
