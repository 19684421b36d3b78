import type { JSX } from 'preact';
import type { ExploreAnalysis } from '../../../wasm/study';
import { catalog, setterOf } from '../state/workspace';
import { OptionField } from './OptionField';

export function ExploreForm({ analysis }: { analysis: ExploreAnalysis }): JSX.Element {
  return (
    <>
      {catalog.value.analyses[analysis.type]?.map((field) => (
        <OptionField
          key={field.name}
          field={field}
          siblings={analysis}
          value={analysis[field.name]}
          onChange={setterOf(analysis)(field.name)}
        />
      ))}
    </>
  );
}
