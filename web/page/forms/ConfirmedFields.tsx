import type { JSX } from 'preact';
import type { Options } from '../../../wasm/study';
import { listIn } from '../state/declared';
import { runs } from '../state/runs';
import { columnNamed } from '../state/workspace';
import { CheckField } from './fields';

/** A tick for each predictor that a guard left out of this analysis, and for each that the user has let back in. */
export function ConfirmedFields({
  analysis,
  onChange,
}: {
  analysis: Options;
  onChange: (names: string[]) => void;
}): JSX.Element | null {
  const [predictors, confirmed] = [listIn(analysis.predictors), listIn(analysis.confirmed)];
  const current = runs.value.get(String(analysis.id));
  const state = current?.state.value;
  const sections = current?.latest?.sections ?? [];
  const failures = [state?.status === 'failed' ? String(state.error) : '', ...sections.map(({ failure }) => failure)];
  const leftOut = [
    ...(failures.some((message) => message?.includes('("confirmed")')) ? predictors : []),
    ...[current?.latest, ...sections]
      .flatMap((each) => each?.tables.left_out ?? [])
      .map(({ column }) => String(column)),
  ].filter((name) => !['date', 'text'].includes(columnNamed(name)?.type ?? ''));
  const isChosen = (name: string) => predictors.includes(name) || sections.length > 0;
  const isDoubted = (name: string) => isChosen(name) && (confirmed.includes(name) || leftOut.includes(name));
  const doubted = [...new Set([...predictors, ...confirmed, ...leftOut])].filter(isDoubted);
  if (doubted.length === 0 || !current) return null;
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
            onChange(on ? [...confirmed, name] : confirmed.filter((each) => each !== name));
          }}
        />
      ))}
    </fieldset>
  );
}
