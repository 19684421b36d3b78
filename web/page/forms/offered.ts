import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ColumnProfile } from '../../../wasm/result';
import { columns } from '../state/workspace';

/** The columns that a part of a form chooses among, where these are not the prepared table's. */
export const Offered = createContext<ColumnProfile[] | undefined>(undefined);

export const useColumns = (): ColumnProfile[] => useContext(Offered) ?? columns.value;

export const useColumn = (name: unknown): ColumnProfile | undefined =>
  useColumns().find(({ column }) => column === name);
