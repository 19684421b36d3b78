import type { JSX } from 'preact';
import type { ExploreAnalysis } from '../../../wasm/study';
import { catalog, setterOf } from '../state/workspace';
import { OptionField } from './OptionField';

export function ExploreForm({ analysis }: { analysis: ExploreAnalysis }): JSX.Element {
  const fields = catalog.value.analyses[analysis.type] ?? [];
  return (
    <>
      {' '}
      {fields.map((field) => (
        <OptionField
          key={field.name}
          field={field}
          siblings={analysis}
          value={analysis[field.name]}
          onChange={(value) => {
            for (const { name, hint } of fields)
              if (hint === `level:${field.name}`) setterOf(analysis)(name)(undefined);
            setterOf(analysis)(field.name)(value);
          }}
        />
      ))}
    </>
  );
}
