import type { JSX } from 'preact';
import type { Analysis, ExploreType } from '../../../wasm/study';
import { AucForm } from '../forms/AucForm';
import { CompareForm } from '../forms/CompareForm';
import { ExploreForm } from '../forms/ExploreForm';
import { RegressionForm } from '../forms/RegressionForm';
import { SurvivalForm } from '../forms/SurvivalForm';
import { RunView } from '../results/RunView';
import { copyAnalysis, goTo, removeAnalysis } from '../state/navigation';
import { analyses, choose, columnsOf, guessedIds, shownAnalysis } from '../state/workspace';
import { explores, exploreTitles, titles } from './titles';

function formFor(analysis: Analysis): JSX.Element | null {
  switch (analysis.type) {
    case 'auc':
      return <AucForm analysis={analysis} />;
    case 'regression':
      return <RegressionForm analysis={analysis} />;
    case 'compare':
      return <CompareForm analysis={analysis} />;
    case 'survival':
      return <SurvivalForm analysis={analysis} />;
    case 'describe':
      return null;
    default:
      return <ExploreForm analysis={analysis} />;
  }
}

export function AnalysisScreen({ type }: { type: Analysis['type'] }): JSX.Element {
  const siblings = analyses.value.filter((each) => each.type === type);
  const shown = shownAnalysis.value;
  return (
    <div class="analysis">
      <header>
        <h1>{explores(type) ? 'Explore' : titles[type]}</h1>
        {siblings.length > 1 &&
          siblings.map((analysis) => (
            <button
              key={analysis.id}
              class="tab"
              aria-pressed={analysis === shown}
              onClick={() => {
                choose(analysis);
              }}
            >
              {analysis.id.replace(new RegExp(`^${type}-(?=\\d+$)`), 'Analysis ')}
            </button>
          ))}
        <button
          class="link"
          onClick={() => {
            if (shown) copyAnalysis(shown);
          }}
        >
          Make a copy
        </button>
        {shown && siblings.length > 1 && (
          <button
            class="link"
            onClick={() => {
              removeAnalysis(shown);
            }}
          >
            Remove this one
          </button>
        )}
        {explores(type) && (
          <div class="kinds" role="group" aria-label="Kind of analysis">
            {Object.entries(exploreTitles).map(([kind, title]) => (
              <button
                key={kind}
                class="tab"
                aria-pressed={kind === type}
                onClick={() => {
                  goTo(kind as ExploreType);
                }}
              >
                {title}
              </button>
            ))}
          </div>
        )}
      </header>
      {shown && (
        <div class="panes" key={shown.id}>
          <section class="options" aria-label="Options">
            {formFor(shown)}
          </section>
          <section class="results" aria-label="Results">
            {guessedIds.value.includes(shown.id) && columnsOf(shown).length > 0 && (
              <p class="message info guessed">
                Guessed from the columns’ names: {columnsOf(shown).join(', ')}. Check these on the left.
              </p>
            )}
            <RunView analysis={shown} />
          </section>
        </div>
      )}
    </div>
  );
}
