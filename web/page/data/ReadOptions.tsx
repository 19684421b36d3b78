import type { JSX } from 'preact';
import type { Profile } from '../../../wasm/result';
import type { DataOptions } from '../../../wasm/study';
import { NumberField, SelectField } from '../forms/fields';

const CHOICES: Record<'delimiter' | 'decimal' | 'encoding', { label: string; names: Record<string, string> }> = {
  delimiter: { label: 'Separator', names: { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar' } },
  decimal: { label: 'Decimal mark', names: { '.': 'Point', ',': 'Comma' } },
  encoding: {
    label: 'Encoding',
    names: {
      'utf-8': 'UTF-8',
      'utf-16le': 'UTF-16',
      'windows-1252': 'Western (Windows)',
      macintosh: 'Western (Mac)',
      'windows-1250': 'Central European',
      'windows-1251': 'Cyrillic',
    },
  },
};

export function ReadOptions(props: {
  options: DataOptions;
  found?: Profile;
  onChange: (changes: Partial<DataOptions>) => void;
}): JSX.Element {
  const { options, found, onChange } = props;
  return (
    <div class="read-options">
      {(['delimiter', 'decimal', 'encoding'] as const).map((key) => {
        const { label, names } = CHOICES[key];
        const detected = options[key] === undefined ? found?.[key] : undefined;
        return (
          <SelectField
            key={key}
            label={label}
            value={options[key] ?? ''}
            blank={detected ? `${names[detected] ?? detected} (detected)` : 'Detect'}
            choices={Object.keys(names)}
            names={names}
            onChange={(value) => {
              onChange({ [key]: value || undefined });
            }}
          />
        );
      })}
      <NumberField
        label="Headings are in row"
        value={options.header_row}
        placeholder={found ? `${String(found.header_row)} (detected)` : 'Detect'}
        min={1}
        max={1000}
        whole
        onChange={(header_row) => {
          onChange({ header_row });
        }}
      />
    </div>
  );
}
