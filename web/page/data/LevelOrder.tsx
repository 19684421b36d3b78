import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnProfile } from '../../../wasm/result';
import { formatCount } from '../../format';
import type { ColumnSettings } from '../../../wasm/study';

/** The order is a draft until the user accepts it. */
export function LevelOrder({
  label: heading,
  column,
  onChange,
}: {
  label: string;
  column: ColumnProfile;
  onChange: (settings: ColumnSettings) => void;
}): JSX.Element {
  const [levels, setLevels] = useState(column.levels);
  const changed = levels.some(({ label }, index) => label !== column.levels[index]?.label);
  const mover = (from: number, to: number, text: string) => (
    <button
      class="link"
      aria-label={`Move ${levels[from]?.label ?? ''} ${text.toLowerCase()}`}
      aria-disabled={!levels[to]}
      onClick={() => {
        const [moved, other] = [levels[from], levels[to]];
        if (moved && other) setLevels(levels.with(from, other).with(to, moved));
      }}
    >
      {text}
    </button>
  );
  return (
    <div>
      <p class="label">{heading}</p>
      <ol class="levels">
        {levels.map(({ count, label }, index) => (
          <li key={label}>
            {mover(index, index - 1, 'Up')} {mover(index, index + 1, 'Down')} {label}{' '}
            <span class="faint">({formatCount(count)})</span>
          </li>
        ))}
      </ol>
      {(changed || column.problem || column.type !== 'ordered') && (
        <button
          class="button primary"
          onClick={() => {
            onChange({ type: 'ordered', levels: levels.map(({ label }) => label) });
          }}
        >
          Use this order
        </button>
      )}
    </div>
  );
}
