// The choices of column that several analyses share.
import type { JSX } from 'preact';
import type { ColumnProfile } from '../../../wasm/result';
import { guessEvent, hasLevels, isOrdered, isPlausiblePredictor } from '../state/guesses';
import { columnNamed, columns } from '../state/workspace';
import { ColumnPicker } from './ColumnPicker';
import { CheckField, SelectField } from './fields';

interface Choice<T> {
  value: T;
  onChange: (value: T) => void;
}

export const mayBeOutcome = (column: ColumnProfile): boolean => column.distinct <= 10 && hasLevels(column);
export const mayBeScore = (column: ColumnProfile): boolean =>
  isOrdered(column) ||
  (column.distinct === 2 && column.levels.every(({ label }) => /^(y|yes|true|n|no|false)$/i.test(label)));
export const mayBeGroup = (column: ColumnProfile): boolean =>
  hasLevels(column) && (column.type !== 'number' || column.distinct <= 30);

export function ColumnSelect(
  props: Choice<string | undefined> & {
    label: string;
    help?: string;
    blank?: string;
    offers: (column: ColumnProfile) => boolean;
  },
): JSX.Element {
  return (
    <SelectField
      blank="Choose…"
      {...props}
      value={props.value ?? ''}
      choices={columns.value.filter(props.offers).map(({ column }) => column)}
      onChange={(name) => {
        props.onChange(name || undefined);
      }}
    />
  );
}

export function LevelSelect(props: Choice<string> & { label: string; column: string; blank?: string }): JSX.Element {
  return (
    <SelectField
      blank="Choose…"
      {...props}
      choices={columnNamed(props.column)?.levels.map(({ label }) => label) ?? []}
    />
  );
}

export function OutcomeFields<O extends { column: string; event: string }>({
  value,
  onChange,
}: Choice<O>): JSX.Element {
  return (
    <>
      <ColumnSelect
        label="Outcome"
        offers={mayBeOutcome}
        value={value.column}
        onChange={(column = '') => {
          onChange({ ...value, column, event: guessEvent(columnNamed(column)) });
        }}
      />
      {value.column && (
        <LevelSelect
          label="Value that counts as the event"
          column={value.column}
          value={value.event}
          onChange={(event) => {
            onChange({ ...value, event });
          }}
        />
      )}
    </>
  );
}

/** `reserved` columns have another part in the analysis; `benchmarks` may be predictors, but not by "Select all". */
export function PredictorPicker({
  reserved,
  benchmarks = [],
  ...choice
}: Choice<string[]> & { reserved: (string | undefined)[]; benchmarks?: string[] }): JSX.Element {
  return (
    <ColumnPicker
      label="Predictors"
      help="Only what was known before follow-up began."
      offers={({ column, type }) => type !== 'text' && !reserved.includes(column)}
      whyNotOffered="holds ids or text, or has another part here"
      allTakes={(column) => isPlausiblePredictor(column) && !benchmarks.includes(column.column)}
      {...choice}
    />
  );
}

export const scoreChoices = {
  offers: mayBeScore,
  whyNotOffered: 'has no order; make it "Ordered levels" on the Data screen',
};
export const groupChoices = { label: 'Groups', offers: mayBeGroup, whyNotOffered: 'has too many values' };

export function ScoreDirections({
  scores,
  value,
  onChange,
}: Choice<string[]> & { scores: string[] }): JSX.Element | null {
  if (scores.length === 0) return null;
  const reversed = scores.filter((score) => value.includes(score));
  return (
    <details class="more" open={reversed.length > 0}>
      <summary>{reversed.length > 0 ? 'Which way scores run' : 'Higher means riskier'}</summary>
      {scores.map((score) => (
        <CheckField
          key={score}
          label={`A lower ${score} means higher risk`}
          value={reversed.includes(score)}
          onChange={(on) => {
            onChange(on ? [...reversed, score] : reversed.filter((each) => each !== score));
          }}
        />
      ))}
    </details>
  );
}
