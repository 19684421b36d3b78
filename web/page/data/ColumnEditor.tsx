import type { JSX } from 'preact';
import type { ColumnProfile } from '../../../wasm/result';
import type { ColumnSettings, DateOrder } from '../../../wasm/study';
import { CheckField, ListField, NumberField, SelectField } from '../forms/fields';
import { withoutStudyKeys } from '../messages';
import { LevelOrder } from './LevelOrder';
import { DATE_ORDERS } from './settings';

interface Props {
  column: ColumnProfile;
  settings: ColumnSettings;
  onChange: (changes: ColumnSettings) => void;
}

function DateFields({ column: { date_order: found, question }, settings, onChange }: Props): JSX.Element {
  return (
    <div class="read-options">
      {(found || question) && (
        <SelectField
          label="Order of its dates"
          blank={found && !settings.date_order ? `${DATE_ORDERS[found]} (as read)` : 'As for the file'}
          value={settings.date_order ?? ''}
          choices={Object.keys(DATE_ORDERS)}
          names={DATE_ORDERS}
          onChange={(order) => {
            onChange({ date_order: (order || undefined) as DateOrder | undefined });
          }}
        />
      )}
      <NumberField
        label="Two-digit years start from"
        placeholder="such as 1940"
        value={settings.earliest_year}
        min={1800}
        max={2100}
        whole
        onChange={(earliest_year) => {
          onChange({ earliest_year });
        }}
      />
    </div>
  );
}

export function ColumnEditor(props: Props): JSX.Element {
  const { column, settings, onChange } = props;
  const { missing = [], not_missing: kept = [] } = settings;
  const setMissing = (values: (string | number)[]) => {
    onChange({ missing: [...new Set(values.map(String))] });
  };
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
        <LevelOrder
          key={JSON.stringify(column.levels)}
          column={column}
          onChange={(levels) => {
            onChange({ type: 'ordered', levels });
          }}
        />
      )}
      {column.type === 'date' && <DateFields {...props} />}
      {[...new Set([...column.markers, ...kept])].sort().map((marker) => (
        <CheckField
          key={marker}
          label={`"${marker}" means missing`}
          value={!kept.includes(marker)}
          onChange={(on) => {
            onChange({ not_missing: on ? kept.filter((each) => each !== marker) : [...kept, marker] });
          }}
        />
      ))}
      <ListField
        label="Other values that mean missing"
        placeholder="such as 99, Unknown"
        value={missing}
        onChange={setMissing}
      />
    </div>
  );
}
