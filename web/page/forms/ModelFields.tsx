import type { JSX } from 'preact';
import type { Learner, ModelOptions, Param, ParamValue } from '../../../wasm/study';
import { catalog } from '../state/workspace';
import { CheckField, NumberField, SelectField } from './fields';

function ParamField(props: { param: Param; value?: ParamValue; onChange: (value?: ParamValue) => void }): JSX.Element {
  const { param, onChange } = props;
  const value = props.value ?? param.default ?? undefined;
  const shared = { label: param.label, help: param.help, onChange };
  switch (param.kind) {
    case 'flag':
      return <CheckField {...shared} value={value === true} />;
    case 'choice':
      return <SelectField {...shared} value={String(value)} choices={param.choices} />;
    default:
      return (
        <NumberField
          {...shared}
          value={props.value as number | undefined}
          placeholder={String(param.default ?? '')}
          min={param.min}
          max={param.max}
          whole={param.kind === 'integer'}
        />
      );
  }
}

/** A tick for each learner, and a form made from its declared parameters. */
export function ModelFields({
  models,
  onChange,
}: {
  models: ModelOptions[];
  onChange: (models: ModelOptions[]) => void;
}): JSX.Element {
  const settings = (model: ModelOptions, { params }: Learner) => (
    <details key={model.id} class="more">
      <summary>Settings for {model.id}</summary>
      {params.map((param) => (
        <ParamField
          key={param.name}
          param={param}
          value={model.params[param.name]}
          onChange={(value) => {
            onChange(
              models.with(models.indexOf(model), { ...model, params: { ...model.params, [param.name]: value } }),
            );
          }}
        />
      ))}
    </details>
  );
  return (
    <fieldset class="models">
      <legend>Models</legend>
      {catalog.value.learners.map((learner) => {
        const own = models.filter((model) => model.learner === learner.name);
        return (
          <div key={learner.name}>
            <CheckField
              label={learner.label}
              value={own.length > 0}
              onChange={(on) => {
                onChange(
                  on
                    ? [...models, { id: learner.name, learner: learner.name, params: {} }]
                    : models.filter((model) => !own.includes(model)),
                );
              }}
            />
            {own.map((model) => settings(model, learner))}
          </div>
        );
      })}
    </fieldset>
  );
}
