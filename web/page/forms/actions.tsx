// Buttons in an analysis's form that add a step.
import type { JSX } from 'preact';
import type { DeclaredAnalysis } from '../../../wasm/study';
import { listIn } from '../state/declared';
import { goTo } from '../state/navigation';
import { changeData, isReading } from '../state/reading';
import { runs } from '../state/runs';
import { beginStep, freeName, steps } from '../state/steps';
import { columnNamed, setterOf } from '../state/workspace';

/** For a file that has an instrument's items but not their total. */
export function SumItems({ analysis }: { analysis: DeclaredAnalysis }): JSX.Element | null {
  const items = listIn(analysis.items);
  if (analysis.score || items.length < 2) return null;
  const sum = async () => {
    const as = freeName('total');
    await changeData({ steps: [...steps.value, { step: 'sum', items, as }] });
    if (columnNamed(as)) setterOf(analysis)('score')(as);
  };
  return (
    <p class="field">
      <button class="button" disabled={isReading.value} onClick={() => void sum()}>
        Sum these into a total score
      </button>
    </p>
  );
}

/** The step gets only the predictors that the regression kept, since marks are applied after steps. */
export function SavePredictions({ analysis }: { analysis: DeclaredAnalysis }): JSX.Element {
  const state = runs.value.get(analysis.id)?.state.value;
  const save = () => {
    const leftOut = state?.status === 'done' ? state.result.tables.left_out : undefined;
    const isKept = (name: string) => !leftOut?.some(({ column }) => column === name);
    const { outcome, reference, firth } = analysis;
    const predictors = listIn(analysis.predictors).filter(isKept);
    const interactions = listIn<string[]>(analysis.interactions).filter((names) => names.every(isKept));
    beginStep('predict', {
      ...{ outcome, predictors, interactions, reference, firth },
      ...{ confirmed: predictors, as: freeName('predicted') },
    });
    goTo('prepare');
  };
  return (
    <p class="field">
      <button class="button" disabled={state?.status !== 'done'} onClick={save}>
        Save predicted values…
      </button>
    </p>
  );
}
