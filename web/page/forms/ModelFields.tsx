import type { JSX } from 'preact';
import type { Learner, ModelOptions, ParamValue } from '../../../wasm/study';
import { catalog } from '../state/workspace';
import { CheckField } from './fields';
import { OptionField } from './OptionField';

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
        <OptionField
          key={param.name}
          field={param}
          siblings={model.params}
          value={model.params[param.name]}
          onChange={(value) => {
            onChange(
              models.with(models.indexOf(model), {
                ...model,
                params: { ...model.params, [param.name]: value as ParamValue | undefined },
              }),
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
