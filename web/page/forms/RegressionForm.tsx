import type { JSX } from 'preact';
import type { RegressionAnalysis } from '../../../wasm/study';
import { columnNamed, setterOf } from '../state/workspace';
import { LevelSelect } from './columns';
import { PredictionFields } from './PredictionFields';

export function RegressionForm({ analysis }: { analysis: RegressionAnalysis }): JSX.Element {
  const { predictors, reference } = analysis;
  const set = setterOf(analysis);
  const references = new Map(Object.entries(reference));
  const withLevels = predictors.filter((name) => columnNamed(name)?.type !== 'number' || references.get(name));
  return (
    <>
      <PredictionFields analysis={analysis} />
      {withLevels.length > 0 && (
        <fieldset>
          <legend>Reference levels</legend>
          {withLevels.map((name) => (
            <LevelSelect
              key={name}
              label={name}
              column={name}
              blank="The first level"
              value={references.get(name) ?? ''}
              onChange={(level) => {
                set('reference')({ ...reference, [name]: level || undefined });
              }}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}
