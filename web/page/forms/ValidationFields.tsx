import type { JSX } from 'preact';
import type { Validation } from '../../../wasm/study';
import { dataset } from '../state/workspace';
import { ColumnSelect, LevelSelect, mayBeGroup } from './columns';
import { NumberField, SelectField } from './fields';

const NAMES = { kfold: 'Cross-validation', holdout: 'A random hold-out', column: 'Rows marked in a column' };
const FIRST_SETTINGS: Record<Validation['kind'], Validation> = {
  kfold: { kind: 'kfold', folds: 5 },
  holdout: { kind: 'holdout', test_share: 0.3 },
  column: { kind: 'column', column: '', test: '' },
};

export function ValidationFields({
  validation,
  onChange,
}: {
  validation: Validation;
  onChange: (validation: Validation) => void;
}): JSX.Element {
  const known = dataset.value?.preparation.person;
  return (
    <>
      <SelectField
        label="Test models by"
        value={validation.kind}
        choices={Object.keys(NAMES)}
        names={NAMES}
        onChange={(kind) => {
          onChange({ ...FIRST_SETTINGS[kind as Validation['kind']], person: validation.person });
        }}
      />
      {validation.kind === 'kfold' && (
        <NumberField
          label="Folds"
          value={validation.folds}
          placeholder="5"
          min={2}
          max={20}
          whole
          onChange={(folds = 5) => {
            onChange({ ...validation, folds });
          }}
        />
      )}
      {validation.kind === 'holdout' && (
        <NumberField
          label="Share held out"
          value={validation.test_share}
          placeholder="0.3"
          min={0.05}
          max={0.95}
          onChange={(test_share = 0.3) => {
            onChange({ ...validation, test_share });
          }}
        />
      )}
      {validation.kind === 'column' && (
        <>
          <ColumnSelect
            label="Column that marks test rows"
            offers={mayBeGroup}
            value={validation.column}
            onChange={(column = '') => {
              onChange({ ...validation, column, test: '' });
            }}
          />
          <LevelSelect
            label="Value in test rows"
            column={validation.column}
            value={validation.test}
            onChange={(test) => {
              onChange({ ...validation, test });
            }}
          />
        </>
      )}
      <ColumnSelect
        label="Keep each person's rows together"
        blank={known ? `By ${known}, as on the Prepare screen` : 'Every row is a different person'}
        offers={({ distinct }) => distinct > 2}
        value={validation.person}
        onChange={(person) => {
          onChange({ ...validation, person });
        }}
      />
    </>
  );
}
