import type { JSX } from 'preact';
import type { SurvivalAnalysis } from '../../../wasm/study';
import { setterOf } from '../state/workspace';
import { ColumnSelect, mayBeGroup, mayBeScore, OutcomeFields, ScoreDirections } from './columns';
import { TextField } from './fields';

const timesIn = (text: string) => [
  ...new Set(
    text
      .split(/[\s;,]+/)
      .filter(Boolean)
      .map(Number),
  ),
];

export function SurvivalForm({ analysis }: { analysis: SurvivalAnalysis }): JSX.Element {
  const { outcome, group, score, times, lower_is_riskier } = analysis;
  const set = setterOf(analysis);
  return (
    <>
      <ColumnSelect
        label="Time"
        help="Until the event, or until follow-up ended."
        offers={({ type }) => type === 'number'}
        value={outcome.time}
        onChange={(time = '') => {
          set('outcome')({ ...outcome, time });
        }}
      />
      <OutcomeFields value={outcome} onChange={set('outcome')} />
      <ColumnSelect
        label="A curve for each"
        blank="No groups"
        offers={mayBeGroup}
        value={group}
        onChange={set('group')}
      />
      <ColumnSelect
        label="Score, for Harrell's C"
        blank="None"
        offers={mayBeScore}
        value={score}
        onChange={set('score')}
      />
      <ScoreDirections scores={score ? [score] : []} value={lower_is_riskier} onChange={set('lower_is_riskier')} />
      <TextField
        label="Times to report"
        placeholder="such as 6, 12, 24"
        help="If blank, evenly spaced while a tenth are still at risk."
        value={times.join(', ')}
        problemWith={(text) =>
          timesIn(text).every((time) => time >= 0) && !/\d,\d{3}/.test(text)
            ? undefined
            : 'Not used: give numbers of 0 or more, without thousands separators, and a space after each.'
        }
        onChange={(text) => {
          set('times')(timesIn(text));
        }}
      />
    </>
  );
}
