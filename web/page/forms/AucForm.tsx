import type { JSX } from 'preact';
import type { AucAnalysis } from '../../../wasm/study';
import { isPlausiblePredictor } from '../state/guesses';
import { setterOf } from '../state/workspace';
import { ColumnPicker } from './ColumnPicker';
import { groupChoices, OutcomePicker, scoreChoices, ScoreDirections } from './columns';

export function AucForm({ analysis }: { analysis: AucAnalysis }): JSX.Element {
  const { scores, outcomes, groups, lower_is_riskier } = analysis;
  const set = setterOf(analysis);
  return (
    <>
      <ColumnPicker
        label="Scores"
        {...scoreChoices}
        allTakes={isPlausiblePredictor}
        value={scores}
        onChange={set('scores')}
      >
        <ScoreDirections scores={scores} value={lower_is_riskier} onChange={set('lower_is_riskier')} />
      </ColumnPicker>
      <OutcomePicker value={outcomes} onChange={set('outcomes')} />
      <ColumnPicker {...groupChoices} value={groups} onChange={set('groups')} />
    </>
  );
}
