import type { JSX } from 'preact';
import { goTo } from '../state/navigation';
import { titles, type Screen } from './titles';

export function FixLink({ screen }: { screen: Screen }): JSX.Element {
  return (
    <button
      class="link"
      onClick={() => {
        goTo(screen);
      }}
    >
      Fix this on the {titles[screen]} screen
    </button>
  );
}
