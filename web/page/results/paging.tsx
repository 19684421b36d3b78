import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../format';

const MOST_ADDED = 500;

/** The first of a long list's items, and a button that shows more. */
export function usePaging<T>(items: T[], first: number): [T[], JSX.Element | null] {
  const [count, setCount] = useState(first);
  const hidden = items.length - count;
  if (hidden <= 0) return [items, null];
  const button = (
    <p class="paging">
      Showing {formatCount(count)} of {formatCount(items.length)}.{' '}
      <button
        class="link"
        onClick={() => {
          setCount(count + MOST_ADDED);
        }}
      >
        {hidden > MOST_ADDED ? 'Show more' : 'Show all'}
      </button>
    </p>
  );
  return [items.slice(0, count), button];
}
