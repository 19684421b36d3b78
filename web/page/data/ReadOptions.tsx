import type { JSX } from 'preact';

import type { FileProfile } from '../../../wasm/result';
import type { FileOptions } from '../../../wasm/study';
import { NumberField, SelectField } from '../forms/fields';
import { DATE_ORDERS, sheetSettings } from './settings';

interface Choice {
  key: 'sheet' | 'delimiter' | 'decimal' | 'date_order' | 'encoding';
  label: string;
  names: Record<string, string>;
  applies: (found: FileProfile) => boolean;
}

const hasCells = ({ kind }: FileProfile) => kind === 'text' || kind === 'excel';

const CHOICES: Choice[] = [
  { key: 'sheet', label: 'Sheet', names: {}, applies: ({ kind }) => kind === 'excel' },
  {
    key: 'delimiter',
    label: 'Separator',
    names: { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar', '~': 'Tilde', '^': 'Caret', ' ': 'Space' },
    applies: ({ kind }) => kind === 'text',
  },
  { key: 'decimal', label: 'Decimal mark', names: { '.': 'Point', ',': 'Comma' }, applies: hasCells },
  {
    key: 'date_order',
    label: 'Dates',
    names: DATE_ORDERS,
    applies: ({ columns }) => columns.some(({ date_order, question }) => date_order || question === 'date_order'),
  },
  {
    key: 'encoding',
    label: 'Encoding',
    names: {
      'utf-8': 'UTF-8',
      'utf-16le': 'UTF-16',
      'windows-1252': 'Western (Windows)',
      macintosh: 'Western (Mac)',
      'windows-1250': 'Central European',
      'windows-1251': 'Cyrillic',
      gbk: 'Chinese (GBK)',
    },
    applies: ({ kind }) => kind !== 'excel',
  },
];

/** Without `found`, as for a file that could not be read, it offers what a text file may need. */
export function ReadOptions(props: {
  options: FileOptions;
  found?: FileProfile;
  onChange: (changes: Partial<FileOptions>) => void;
}): JSX.Element {
  const { options, found, onChange } = props;

  const shown = CHOICES.filter(
    ({ key, applies }) =>
      options[key] !== undefined || (found ? applies(found) : key === 'delimiter' || key === 'encoding'),
  );
  return (
    <div class="read-options">
      {shown.map(({ key, label, names }) => {
        const detected = options[key] === undefined ? found?.[key] : undefined;
        const isSheet = key === 'sheet';
        return (
          <SelectField
            key={key}
            label={label}
            value={options[key] ?? (isSheet ? (detected ?? '') : '')}
            blank={isSheet && found ? undefined : detected ? `${names[detected] ?? detected} (detected)` : 'Detect'}
            choices={isSheet ? (found?.sheets ?? []) : Object.keys(names)}
            names={isSheet ? undefined : names}
            onChange={(value) => {
              // Each sheet has its own columns and headings.
              if (isSheet)
                sheetSettings.set(`${options.file}/${found?.sheet ?? ''}`, {
                  columns: options.columns,
                  header_row: options.header_row,
                });
              const own = isSheet && {
                columns: undefined,
                header_row: undefined,
                ...sheetSettings.get(`${options.file}/${value}`),
              };
              onChange({ [key]: value || undefined, ...own });
            }}
          />
        );
      })}
      {(!found || hasCells(found)) && (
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
      )}
    </div>
  );
}
