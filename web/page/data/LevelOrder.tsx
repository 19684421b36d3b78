import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnProfile } from '../../../wasm/result';
import { formatCount } from '../../format';

interface Props {
  column: ColumnProfile;
  onChange: (order: string[]) => void;
}

export function LevelList({
  label: heading,
  column,
  order,
  onChange,
}: Props & { label: string; order: string[] }): JSX.Element {
  const counts = new Map(column.levels.map(({ label, count }) => [label, count]));
  const mover = (label: string, from: number, to: number, text: string) => (
    <button
      class="link"
      aria-label={`Move ${label} ${text.toLowerCase()}`}
      aria-disabled={order[to] === undefined}
      onClick={() => {
        const other = order[to];
        if (other !== undefined) onChange(order.with(from, other).with(to, label));
      }}
    >
      {text}
    </button>
  );
  return (
    <>
      <p class="label">{heading}</p>
      <ol class="levels">
        {order.map((label, index) => (
          <li key={label}>
            {mover(label, index, index - 1, 'Up')} {mover(label, index, index + 1, 'Down')} {label}{' '}
            <span class="faint">({formatCount(counts.get(label) ?? 0)})</span>
          </li>
        ))}
      </ol>
    </>
  );
}

/** The order is a draft until the user accepts it, since the file is then read again. */
export function LevelOrder({ column, onChange }: Props): JSX.Element {
  const [order, setOrder] = useState(column.levels.map(({ label }) => label));
  const changed = order.some((label, index) => label !== column.levels[index]?.label);
  return (
    <div>
      <LevelList label="Levels, from lowest to highest" column={column} order={order} onChange={setOrder} />
      {(changed || column.problem) && (
        <button
          class="button primary"
          onClick={() => {
            onChange(order);
          }}
        >
          Use this order
        </button>
      )}
    </div>
  );
}
