import type { JSX } from 'preact';
import type { AucAnalysis, BinaryOutcome } from '../../../wasm/study';
import { guessEvent, isPlausiblePredictor } from '../state/guesses';
import { columnNamed, setterOf } from '../state/workspace';
import { ColumnPicker } from './ColumnPicker';
import { LevelSelect, groupChoices, mayBeOutcome, scoreChoices, ScoreDirections } from './columns';

export function AucForm({ analysis }: { analysis: AucAnalysis }): JSX.Element {
  const { scores, outcomes, groups, lower_is_riskier } = analysis;
  const set = setterOf(analysis);
  const outcomesOf = (column: string): BinaryOutcome[] => {
    const existing = outcomes.filter((outcome) => outcome.column === column);
    return existing.length > 0 ? existing : [{ kind: 'binary', column, event: guessEvent(columnNamed(column)) }];
  };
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
      <ColumnPicker
        label="Outcomes"
        offers={mayBeOutcome}
        whyNotOffered="has over ten values"
        value={outcomes.map(({ column }) => column)}
        onChange={(names) => {
          set('outcomes')(names.flatMap(outcomesOf));
        }}
      >
        {outcomes.map((outcome, index) => (
          <LevelSelect
            key={index}
            label={`Event in ${outcome.column}`}
            column={outcome.column}
            value={outcome.event}
            onChange={(event) => {
              set('outcomes')(outcomes.with(index, { ...outcome, event }));
            }}
          />
        ))}
      </ColumnPicker>
      <ColumnPicker {...groupChoices} value={groups} onChange={set('groups')} />
    </>
  );
}
