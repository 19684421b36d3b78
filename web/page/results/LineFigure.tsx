import { Chart } from 'chart.js';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { RocFigure, SurvivalFigure, SurvivalSeries } from '../../../wasm/result';

import { atRiskHeight, rocChart, styleOf, survivalChart, type Line } from './charts';
import { usePanel } from './panels';

/** Overlaid curves. The key's ticks show and hide them. */
export function LineFigure({ figure }: { figure: RocFigure | SurvivalFigure }): JSX.Element {
  const [shown, chooser] = usePanel(figure.panels);
  const [hidden, setHidden] = useState<string[]>([]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const panel = figure.panels[shown];
  const all = panel?.series.map((series, index) => ({ series, ...styleOf(index) })) ?? [];
  const lines = all.filter(({ series }) => !hidden.includes(series.label));

  useEffect(() => {
    if (!canvas.current) return;
    const chart = new Chart(
      canvas.current,
      figure.kind === 'roc' ? rocChart(figure, lines) : survivalChart(figure, lines as Line<SurvivalSeries>[]),
    );
    return () => {
      chart.destroy();
    };
  }, [panel, hidden]);

  return (
    <>
      {chooser}
      <figure class={figure.kind}>
        <div
          class="chart"
          style={figure.kind === 'survival' ? { height: `${String(380 + atRiskHeight(lines.length))}px` } : undefined}
        >
          <canvas
            ref={canvas}
            role="img"
            aria-label={`${figure.title}: ${lines.map(({ series }) => series.label).join('; ')}`}
          />
        </div>
        <figcaption class="key">
          {all.map(({ series: { label }, colour, dash }) => (
            <label key={label} class="check">
              <input
                type="checkbox"
                checked={!hidden.includes(label)}
                onChange={() => {
                  setHidden(hidden.includes(label) ? hidden.filter((each) => each !== label) : [...hidden, label]);
                }}
              />
              <svg width="32" height="12" aria-hidden="true">
                <path d="M0 6H32" stroke={colour} stroke-width="2.5" stroke-dasharray={dash.join(' ')} />
              </svg>
              <span>{label}</span>
            </label>
          ))}
          <p class="note">
            {figure.kind === 'roc'
              ? 'The diagonal is chance. A curve nearer the top left corner separates cases better.'
              : 'Bands are 95% intervals, drawn when eight curves or fewer are shown.'}
          </p>
        </figcaption>
      </figure>
    </>
  );
}
