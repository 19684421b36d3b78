import type { ColumnSettings, DateOrder, FileOptions } from '../../../wasm/study';

export const DATE_ORDERS: Record<DateOrder, string> = {
  dmy: 'Day, month, year',
  mdy: 'Month, day, year',
  ymd: 'Year, month, day',
};

/** The change to a file's options that changes one column's settings. */
export function withColumn(
  options: FileOptions | undefined,
  name: string,
  changes: ColumnSettings,
): Partial<FileOptions> {
  const settings = new Map(Object.entries(options?.columns ?? {}));
  return { columns: Object.fromEntries(settings.set(name, { ...settings.get(name), ...changes })) };
}

/** By file and sheet, the settings of sheets that are not in view. */
export const sheetSettings = new Map<string, Partial<FileOptions>>();
