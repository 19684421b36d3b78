import type { JSX } from 'preact';
import type { Options } from '../../../wasm/study';

interface Props {
  noun: string;
  legendOf: (index: number) => string;
  /** What a new item starts as. */
  blank: Options;
  value: Options[];
  onChange: (items: Options[]) => void;
  children: (item: Options, set: (changed: object) => void) => JSX.Element | JSX.Element[];
}

/** A list of like groups of fields, such as conditions or subscales. */
export function Repeated({ noun, legendOf, blank, value, onChange, children }: Props): JSX.Element {
  return (
    <>
      {value.map((item, index) => (
        <fieldset key={index} class="repeated">
          <legend>{legendOf(index)}</legend>
          {children(item, (changed) => {
            onChange(value.with(index, changed as Options));
          })}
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
      ))}
      <p class="field">
        <button
          type="button"
          class="link"
          onClick={() => {
            onChange([...value, blank]);
          }}
        >
          Add a {noun}
        </button>
      </p>
    </>
  );
}
