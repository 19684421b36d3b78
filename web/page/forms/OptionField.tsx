// A control for any option that the engine declares.
import type { JSX } from 'preact';
import type { ColumnProfile } from '../../../wasm/result';
import type { BinaryOutcome, Field, Options } from '../../../wasm/study';
import { hasLevels } from '../state/guesses';
import { ColumnPicker } from './ColumnPicker';
import { ColumnSelect, isNumeric, LevelSelect, mayBeGroup, OutcomeFields, OutcomePicker } from './columns';
import { CheckField, ListField, NumberField, SelectField, TextField } from './fields';

export interface OptionProps<T = unknown> {
  field: Field;
  value: T | undefined;
  /** The other options beside it. */
  siblings: Options;
  onChange: (value: T | undefined) => void;
}

const CHOICE_NAMES: Record<string, string> = {
  keep: 'Keep them',
  drop: 'Drop them',
  refuse: 'Stop, and tell me',
  first: 'Use the first row',
  last: 'Use the last row',
  leave_out: 'Leave those rows out',
  event: 'Counts as a new event',
  index: 'Is the one that began follow-up',
};

/** Which columns each of the declaration's hints asks for. */
const COLUMN_KINDS: Record<string, [(column: ColumnProfile) => boolean, string] | undefined> = {
  number: [isNumeric, 'does not hold numbers'],
  ranked: [(column) => isNumeric(column) || column.type === 'ordered' || column.type === 'date', 'has no order'],
  date: [({ type, n }) => type === 'date' || n === 0, 'does not hold dates'],
  levels: [hasLevels, 'has too many values'],
  group: [mayBeGroup, 'has too many values'],
};

function columnChoices({ hint }: Field) {
  const [offers, whyNotOffered] = COLUMN_KINDS[hint] ?? [() => true, ''];
  return { offers, whyNotOffered };
}

function ListOption({ field, value = [], onChange }: OptionProps<unknown[]>): JSX.Element {
  const {
    label,
    help,
    fields: [item = field],
  } = field;
  const set = (items: unknown[]) => {
    onChange(items.length > 0 ? items : ((field.default as unknown[] | null) ?? undefined));
  };
  if (item.kind === 'variant') return <OutcomePicker value={value as BinaryOutcome[]} onChange={set} />;
  if (item.kind === 'column') {
    const allTakes = item.hint && field.name !== 'groups' ? ({ withheld }: ColumnProfile) => !withheld : undefined;
    return (
      <ColumnPicker
        label={label}
        help={help}
        {...columnChoices(item)}
        allTakes={allTakes}
        value={value as string[]}
        onChange={set}
      />
    );
  }
  const range = item.kind === 'text' ? undefined : { min: item.min, max: item.max, whole: item.kind === 'integer' };
  return <ListField label={label} help={help} range={range} value={value as (string | number)[]} onChange={set} />;
}

export function OptionField(props: OptionProps): JSX.Element {
  const { field, value, siblings, onChange } = props;
  const shared = { label: field.label, help: field.help };
  const text = typeof value === 'string' ? value : '';
  const setText = (typed: string) => {
    onChange(typed || undefined);
  };
  const fallback =
    typeof field.default === 'string' || typeof field.default === 'number' ? String(field.default) : undefined;
  switch (field.kind) {
    case 'flag':
      return <CheckField {...shared} value={(value ?? field.default) === true} onChange={onChange} />;
    case 'choice':
      return (
        <SelectField
          {...shared}
          value={text || (fallback ?? '')}
          blank={fallback ? undefined : 'Not stated'}
          choices={field.choices}
          names={CHOICE_NAMES}
          onChange={setText}
        />
      );
    case 'integer':
    case 'number':
      return (
        <NumberField
          {...shared}
          value={value as number | undefined}
          placeholder={fallback}
          min={field.min}
          max={field.max}
          whole={field.kind === 'integer'}
          onChange={onChange}
        />
      );
    case 'column':
      return (
        <ColumnSelect
          {...shared}
          {...columnChoices(field)}
          blank={field.required ? 'Choose…' : 'None'}
          value={text}
          onChange={onChange}
        />
      );
    case 'list':
      return <ListOption {...props} value={value as unknown[] | undefined} />;
    case 'variant':
      return (
        <OutcomeFields
          label={field.label}
          value={(value as BinaryOutcome | undefined) ?? { kind: 'binary', column: '', event: '' }}
          onChange={(outcome) => {
            onChange(outcome.column ? outcome : undefined);
          }}
        />
      );
    default: {
      const [hint, key = ''] = field.hint.split(':');
      if (hint === 'level')
        return (
          <LevelSelect {...shared} blank="The first" column={String(siblings[key])} value={text} onChange={setText} />
        );
      return (
        <TextField
          {...shared}
          placeholder={hint === 'date' ? 'YYYY-MM-DD' : fallback}
          value={text}
          onChange={setText}
        />
      );
    }
  }
}
