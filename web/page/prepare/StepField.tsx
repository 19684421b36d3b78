// The controls that only steps need; every other option gets the usual one.
import type { JSX } from 'preact';
import type { Field, FileOptions, Options } from '../../../wasm/study';
import { formatCount } from '../../format';
import { FileButton } from '../forms/FileButton';
import { Offered, useColumns } from '../forms/offered';
import { OptionField, type OptionProps } from '../forms/OptionField';
import { reportUnreadable } from '../state/opening';
import { baseName, keepSecondFile, secondFiles } from '../state/reading';
import { draftFiles } from '../state/steps';
import { ConditionFields, type Condition } from './Conditions';
import { FormulaField } from './FormulaField';
import { NewValues } from './NewValues';
import { Seriousness } from './Seriousness';

function SecondFile({ field, value, onChange }: OptionProps<FileOptions>): JSX.Element {
  const found = draftFiles.value[field.name];
  const isHere = value && secondFiles.value.has(baseName(value.file));
  const choose = async ([file]: File[]) => {
    if (!file) return;
    try {
      const name = await keepSecondFile(file);
      onChange(baseName(value?.file ?? '') === name ? value : { file: name });
    } catch (error) {
      reportUnreadable([file], error);
    }
  };
  const state = typeof found === 'object' ? `${formatCount(found.rows)} rows` : found ? 'not read' : 'reading…';
  return (
    <fieldset class="second-file">
      <legend>{field.label}</legend>
      {value && <p role="status">{`${baseName(value.file)}: ${isHere ? state : 'choose it again'}`}</p>}
      <FileButton kind="data" label={isHere ? 'Choose another' : 'Choose the file'} onChosen={choose} />{' '}
      {value && !field.required && (
        <button
          type="button"
          class="link"
          onClick={() => {
            onChange(undefined);
          }}
        >
          Remove it
        </button>
      )}
      {!value && <p class="help">{field.help}</p>}
    </fieldset>
  );
}

/** An option that names columns of a second file or, if none is chosen and it may, of this one. */
function InSecondFile({ file, kind, ...props }: OptionProps & { file: string; kind: string }): JSX.Element | null {
  const own = useColumns();
  const found = draftFiles.value[file];
  const hasFile = props.siblings[file] !== undefined;
  if (!hasFile && kind === 'any') return null;
  const asColumn = (field: Field): Field =>
    field.kind === 'list'
      ? { ...field, fields: field.fields.map(asColumn) }
      : { ...field, kind: 'column', hint: kind === 'any' ? '' : kind };
  return (
    <Offered value={hasFile ? (typeof found === 'object' ? found.columns : []) : own}>
      <OptionField {...props} field={asColumn(props.field)} />
    </Offered>
  );
}

/** A list of conditions or of subscales. */
function Repeated({ field, value = [], onChange }: OptionProps<Options[]>): JSX.Element {
  const isFilter = field.name === 'where';
  const noun = isFilter ? 'condition' : field.label.toLowerCase();
  return (
    <>
      {value.map((item, index) => {
        const set = (changed: object) => {
          onChange(value.with(index, changed as Options));
        };
        return (
          <fieldset key={index} class="repeated">
            <legend>
              {isFilter && index > 0 ? 'And where' : isFilter ? field.label : `${field.label} ${String(index + 1)}`}
            </legend>
            {isFilter ? (
              <ConditionFields value={item as unknown as Condition} onChange={set} />
            ) : (
              field.fields[0]?.fields.map((part) => (
                <OptionField
                  key={part.name}
                  field={part}
                  siblings={item}
                  value={item[part.name]}
                  onChange={(each) => {
                    set({ ...item, [part.name]: each });
                  }}
                />
              ))
            )}
            <button
              type="button"
              class="link"
              onClick={() => {
                onChange(value.toSpliced(index, 1));
              }}
            >
              Remove this {noun}
            </button>
          </fieldset>
        );
      })}
      <p class="field">
        <button
          type="button"
          class="link"
          onClick={() => {
            onChange([...value, isFilter ? { column: '', test: 'one_of' } : {}]);
          }}
        >
          Add a {noun}
        </button>
      </p>
    </>
  );
}

export function StepField(props: OptionProps): JSX.Element {
  const { field } = props;
  const [item] = field.fields;
  const as = <T,>() => props as OptionProps<T>;
  if (field.hint === 'file') return <SecondFile {...as<FileOptions>()} />;
  if (field.hint === 'formula') return <FormulaField {...as<string>()} />;
  if (field.kind === 'map') return <NewValues {...as<Record<string, string>>()} />;
  if (item?.kind === 'object') return <Repeated {...as<Options[]>()} />;
  const [file = '', kind] = (item ?? field).hint.split(':');
  if (file === 'order') return <Seriousness {...as<string[]>()} of={kind ?? ''} />;
  return kind ? <InSecondFile {...props} file={file} kind={kind} /> : <OptionField {...props} />;
}
