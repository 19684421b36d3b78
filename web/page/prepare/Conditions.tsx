import type { JSX } from 'preact';
import { formatCount } from '../../format';
import { ColumnSelect, LevelSelect } from '../forms/columns';
import { CheckField, ListField, SelectField, TextField } from '../forms/fields';
import { useColumn } from '../forms/offered';

export interface Condition {
  column: string;
  test: string;
  values?: string[];
}

const OF_LABELS = { one_of: 'is one of', none_of: 'is none of' };
const OF_RANKS = { at_least: 'is at least', at_most: 'is at most', above: 'is above', below: 'is below' };
const OF_DATES = { at_least: 'is on or after', at_most: 'is on or before', above: 'is after', below: 'is before' };
const OF_BLANKS = { present: 'is not blank', missing: 'is blank' };

function Values({
  value: { column: name, test, values = [] },
  set,
}: {
  value: Condition;
  set: (values: string[]) => void;
}): JSX.Element | null {
  const column = useColumn(name);
  if (!column || test in OF_BLANKS) return null;
  const setOne = (text: string) => {
    set(text ? [text] : []);
  };
  if (test in OF_RANKS) {
    if (column.type === 'ordered')
      return <LevelSelect label="Value" column={name} value={values[0] ?? ''} onChange={setOne} />;
    return (
      <TextField
        label="Value"
        placeholder={column.type === 'date' ? 'YYYY-MM-DD' : ''}
        value={values[0] ?? ''}
        onChange={setOne}
      />
    );
  }
  if (column.levels.length === 0)
    return (
      <ListField
        label="Values"
        value={values}
        onChange={(items) => {
          set(items.map(String));
        }}
      />
    );
  const counts = new Map(column.levels.map(({ label, count }) => [label, count]));
  return (
    <div class="ticks" role="group" aria-label="Values">
      {[...new Set([...counts.keys(), ...values])].map((label) => (
        <CheckField
          key={label}
          label={`${label} (${formatCount(counts.get(label) ?? 0)})`}
          value={values.includes(label)}
          onChange={(on) => {
            set(on ? [...values, label] : values.filter((each) => each !== label));
          }}
        />
      ))}
    </div>
  );
}

export function ConditionFields({
  value,
  onChange,
}: {
  value: Condition;
  onChange: (value: Condition) => void;
}): JSX.Element {
  const type = useColumn(value.column)?.type;
  const ranks = { number: OF_RANKS, ordered: OF_RANKS, date: OF_DATES, category: {}, text: {} }[type ?? 'text'];
  const names = { ...OF_LABELS, ...ranks, ...OF_BLANKS };
  return (
    <>
      <ColumnSelect
        label="Column"
        offers={() => true}
        value={value.column}
        onChange={(column = '', chosen) => {
          onChange({
            column,
            test: chosen?.type === 'date' || (chosen?.type === 'number' && chosen.distinct > 5) ? 'at_least' : 'one_of',
          });
        }}
      />
      <SelectField
        label="Test"
        value={value.test}
        choices={Object.keys(names)}
        names={names}
        onChange={(test) => {
          const isAlike = [OF_LABELS, OF_RANKS].some((tests) => test in tests && value.test in tests);
          onChange({ ...value, test, values: isAlike ? value.values : undefined });
        }}
      />
      <Values
        value={value}
        set={(values) => {
          onChange({ ...value, values: values.length > 0 ? values : undefined });
        }}
      />
    </>
  );
}
