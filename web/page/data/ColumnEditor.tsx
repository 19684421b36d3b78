import type { JSX } from 'preact';
import type { ColumnProfile } from '../../../wasm/result';
import type { ColumnSettings } from '../../../wasm/study';

import { CheckField, TextField } from '../forms/fields';
import { withoutStudyKeys } from '../messages';
import { changeColumn } from '../state/opening';
import { LevelOrder } from './LevelOrder';

export function ColumnEditor({ column, settings }: { column: ColumnProfile; settings: ColumnSettings }): JSX.Element {
  const { missing = [], not_missing: kept = [] } = settings;
  const setMissing = (values: string[]) => void changeColumn(column.column, { missing: [...new Set(values)] });
  return (
    <div class="column-editor">
      {column.problem && <p class="message notice">{withoutStudyKeys(column.problem)}</p>}
      {column.strays.length > 0 && (
        <button
          class="button"
          onClick={() => {
            setMissing([...missing, ...column.strays]);
          }}
        >
          Treat as missing: {column.strays.join('; ')}
        </button>
      )}
      {column.type === 'ordered' && column.levels.length > 0 && (
        <LevelOrder key={JSON.stringify(column.levels)} column={column} />
      )}
      {[...new Set([...column.markers, ...kept])].sort().map((marker) => (
        <CheckField
          key={marker}
          label={`"${marker}" means missing`}
          value={!kept.includes(marker)}
          onChange={(on) =>
            void changeColumn(column.column, {
              not_missing: on ? kept.filter((each) => each !== marker) : [...kept, marker],
            })
          }
        />
      ))}
      <TextField
        label="Other values that mean missing"
        placeholder="such as 99, Unknown"
        value={missing.join('; ')}
        onChange={(text) => {
          setMissing(text.split(text.includes(';') ? ';' : ',').flatMap((value) => value.trim() || []));
        }}
      />
    </div>
  );
}
