import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SelectField } from '../forms/fields';

/** The place of the figure's panel that is in view, and a control that changes it. */
export function usePanel(panels: { label: string }[]): [number, JSX.Element | null] {
  const [wanted, setWanted] = useState('');
  const labels = panels.map(({ label }) => label);
  const index = Math.max(labels.indexOf(wanted), 0);
  return [
    index,
    labels.length > 1 ? (
      <SelectField label="Show" value={labels[index] ?? ''} choices={labels} onChange={setWanted} />
    ) : null,
  ];
}
