import type { JSX } from 'preact';
import type { Notice } from '../../../wasm/result';

import { withoutStudyKeys } from '../messages';

const MOST_IN_VIEW = 4;

export function Notices({ notices }: { notices: Notice[] }): JSX.Element | null {
  if (notices.length === 0) return null;
  // One of each kind comes first, so that many of one kind cannot hide another.
  const firsts = notices.filter((notice) => notices.find(({ code }) => code === notice.code) === notice);
  const inView = notices.length <= MOST_IN_VIEW ? notices : firsts;
  const rest = notices.filter((notice) => !inView.includes(notice));
  const paragraph = ({ message }: Notice) => <p key={message}>{withoutStudyKeys(message)}</p>;
  return (
    <div class="message notice" role="note">
      {inView.map(paragraph)}
      {rest.length > 0 && (
        <details>
          <summary>{rest.length} more like these</summary>
          {rest.map(paragraph)}
        </details>
      )}
    </div>
  );
}
