import type { JSX } from 'preact';
import { LevelList } from '../data/LevelOrder';
import { useColumn } from '../forms/offered';
import type { OptionProps } from '../forms/OptionField';

/** The order of the levels of the column that the option `of` names. Levels with no order of their own need one. */
export function Seriousness({
  field,
  of,
  value,
  siblings,
  onChange,
}: OptionProps<string[]> & { of: string }): JSX.Element | null {
  const column = useColumn(siblings[of]);
  if (!column || column.type === 'number') return null;
  const labels = column.levels.map(({ label }) => label);
  const isSettled = value ? labels.every((label) => value.includes(label)) : column.type === 'ordered';
  const shown = [...new Set([...(value ?? []), ...labels])];
  return (
    <div class="field" role="group" aria-label={field.label}>
      <LevelList label={field.label} column={column} order={shown} onChange={onChange} />
      {!isSettled && (
        <button
          class="button"
          onClick={() => {
            onChange(shown);
          }}
        >
          This order is right
        </button>
      )}
    </div>
  );
}
