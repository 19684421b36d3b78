// Questions about options that their declaration in the engine's catalog answers.
import type { Field, Options } from '../../../wasm/study';

export const isBlank = (value: unknown): boolean =>
  value === undefined || value === '' || (Array.isArray(value) && value.length === 0);

/** The parts of a list, object or variant, each with its declaration. */
function partsOf({ kind, fields, hint }: Field, value: unknown): [Field, unknown][] {
  const [item] = fields;
  if (value === undefined || !item) return [];
  if (kind === 'list') return (value as unknown[]).map((each) => [item, each]);
  if (kind === 'map') return [];
  const options = value as Options;
  const keys = kind === 'variant' ? fields.find(({ name }) => name === options[hint])?.fields : fields;
  return keys?.map((key) => [key, options[key.name]]) ?? [];
}

function isUnfinished(field: Field, value: unknown): boolean {
  if (isBlank(value)) return field.required;
  if (Array.isArray(value) && value.length < field.min) return true;
  return partsOf(field, value).some(([part, each]) => isUnfinished(part, each));
}

/** The first option that still needs a value. */
export const firstUnfinished = (fields: Field[], options: Options): Field | undefined =>
  fields.find((field) => isUnfinished(field, options[field.name]));

const columnsIn = (field: Field, value: unknown): string[] =>
  field.kind === 'column' && typeof value === 'string'
    ? [value]
    : partsOf(field, value).flatMap((part) => columnsIn(...part));

export const columnsNamedBy = (fields: Field[], options: object): string[] =>
  fields.flatMap((field) => columnsIn(field, (options as Options)[field.name])).filter(Boolean);
