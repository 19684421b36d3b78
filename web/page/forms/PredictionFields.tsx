import type { JSX } from 'preact';
import type { CompareAnalysis, RegressionAnalysis } from '../../../wasm/study';
import { runs } from '../state/runs';
import { columnNamed, setterOf } from '../state/workspace';
import { OutcomeFields, PredictorPicker } from './columns';
import { CheckField } from './fields';

type Prediction = CompareAnalysis | RegressionAnalysis;

/** A tick for each predictor that a guard left out, and for each that the user has let back in. */
function ConfirmedFields({ analysis }: { analysis: Prediction }): JSX.Element | null {
  const { id, predictors, confirmed } = analysis;
  const current = runs.value.get(id);
  const state = current?.state.value;
  const noneLeft = state?.status === 'failed' && String(state.error).includes('("confirmed")');
  const leftOut = noneLeft ? predictors : (current?.latest?.tables.left_out?.map(({ column }) => column) ?? []);
  const mayBeUsed = (name: string) => !['date', 'text'].includes(columnNamed(name)?.type ?? '');
  const doubted = predictors.filter((name) => confirmed.includes(name) || (leftOut.includes(name) && mayBeUsed(name)));
  if (doubted.length === 0) return null;
  return (
    <fieldset class="doubted">
      <legend>Used only if you confirm</legend>
      <p class="help">Tick one only if its value was known before follow-up began.</p>
      {doubted.map((name) => (
        <CheckField
          key={name}
          label={name}
          value={confirmed.includes(name)}
          onChange={(on) => {
            setterOf(analysis)('confirmed')(on ? [...confirmed, name] : confirmed.filter((each) => each !== name));
          }}
        />
      ))}
    </fieldset>
  );
}

/** An outcome and its predictors. What was confirmed for one outcome is not confirmed for another. */
export function PredictionFields(props: {
  analysis: Prediction;
  reserved?: (string | undefined)[];
  benchmarks?: string[];
}): JSX.Element {
  const { analysis, reserved = [], benchmarks } = props;
  const { outcome, predictors } = analysis;
  const set = setterOf(analysis);
  return (
    <>
      <OutcomeFields
        value={outcome}
        onChange={(changed) => {
          if (changed.column !== outcome.column) set('confirmed')([]);
          set('outcome')(changed);
        }}
      />
      <PredictorPicker
        reserved={[outcome.column, ...reserved]}
        benchmarks={benchmarks}
        value={predictors}
        onChange={set('predictors')}
      />
      <ConfirmedFields analysis={analysis} />
    </>
  );
}
