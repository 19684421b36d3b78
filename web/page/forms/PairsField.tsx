import type { JSX } from 'preact';
import { TextField } from './fields';
import type { OptionProps } from './OptionField';
import { pastedPairs, writtenPairs } from './pasted-pairs';

/** Norms or weights. They are shown again as they were understood. */
export function PairsField({ field, value = {}, onChange }: OptionProps<Record<string, number>>): JSX.Element {
  const areRates = field.name === 'norms';
  return (
    <TextField
      label={field.label}
      help={field.help}
      lines={5}
      value={writtenPairs(value, areRates)}
      problemWith={(text) => {
        const pairs = pastedPairs(text, areRates);
        return typeof pairs === 'string' ? `Not used: ${pairs}` : undefined;
      }}
      onChange={(text) => {
        onChange(text ? (pastedPairs(text, areRates) as Record<string, number>) : undefined);
      }}
    />
  );
}
