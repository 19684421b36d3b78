// The part of an SPSS system file that describes its variables. The format is that of the PSPP Developers Guide.
import type { Variable } from '../../wasm/source';
import { ascii, beforeZero, Cursor, damaged, decoderFor, type Decode } from './binary';

/** Seconds from 14 October 1582. */
const DATES = { origin: -141_428, unitsPerDay: 86_400 };
const DATE_FORMATS = [20, 22, 23, 24, 28, 29, 30, 38, 39, 41];
const ORDINAL = 2;
const EXTENSIONS = {
  machine: 3,
  display: 11,
  longNames: 13,
  longTexts: 14,
  encoding: 20,
  textLabels: 21,
  textMissing: 22,
};
const CODE_PAGES: Record<number, string> = { 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5', 65001: 'utf-8' };

/** A case is a run of 8-byte slots. A number takes one, and a text of up to 255 bytes as many as it needs. */
export interface Segment {
  slot: number;
  /** 0 for a number. */
  width: number;
}

export interface Dictionary {
  encoding: string;
  decode: Decode;
  slotCount: number;
  variables: (Variable & { segments: Segment[] })[];
}

/** Its text is still bytes, since the encoding comes later in the file. */
interface VariableRecord extends Segment {
  name: Uint8Array;
  label: Uint8Array;
  format: number;
  hasRange: boolean;
  missing: Uint8Array[];
  labels: [Uint8Array, Uint8Array][];
}

function readVariable(file: Cursor, slot: number): VariableRecord {
  const [width, hasLabel, missingCount, format] = [file.int32(), file.int32(), file.int32(), file.int32()];
  file.skip(4);
  const name = file.take(8);
  const label = file.take(hasLabel ? file.int32() : 0);
  file.skip(-label.length & 3);
  if (width < -1 || width > 255) throw damaged();
  const missing = file.times(Math.abs(missingCount), () => file.take(8));
  return { slot, width, name, label, format: (format >> 16) & 255, hasRange: missingCount < 0, missing, labels: [] };
}

function readValueLabels(file: Cursor, slots: VariableRecord[]): void {
  const labels = file.times(file.int32(), (): [Uint8Array, Uint8Array] => {
    const [value, label] = [file.take(8), file.take(file.unsigned(1))];
    file.skip(-(label.length + 1) & 7);
    return [value, label];
  });
  if (file.int32() !== 4) throw damaged();
  for (const slot of file.times(file.int32(), () => slots[file.int32() - 1])) {
    if (slot) slot.labels = slot.labels.concat(labels);
  }
}

function readRecords(file: Cursor) {
  const slots: VariableRecord[] = [];
  const extensions = new Map<number, Cursor>();
  for (let type; (type = file.int32()) !== 999;) {
    if (type === 2) slots.push(readVariable(file, slots.length));
    else if (type === 3) readValueLabels(file, slots);
    else if (type === 6) file.skip(80 * file.int32());
    else if (type === 7) extensions.set(file.int32(), file.part(file.int32() * file.int32()));
    else throw damaged();
  }
  file.skip(4);
  return { slots, extension: (subtype: number) => extensions.get(subtype) ?? new Cursor(new Uint8Array()) };
}

function encodingOf(named: Cursor, machine: Cursor): string {
  if (named.left > 0) return ascii(beforeZero(named.bytes)).trim().toLowerCase();
  const page = machine.times(machine.left >> 2, () => machine.int32())[7] ?? 0;
  return CODE_PAGES[page] ?? `windows-${String(page === 874 || (page >= 1250 && page <= 1258) ? page : 1252)}`;
}

/** Labels and missing values of texts over 8 bytes long, which have records of their own. */
function addLongTextValues(variables: Variable[], labels: Cursor, missing: Cursor, text: Decode): void {
  const sized = (from: Cursor) => text(from.take(from.int32()));
  const named = (name: string) => variables.find((each) => each.name.toLowerCase() === name.toLowerCase());
  while (labels.left > 0) {
    const variable = named(sized(labels));
    labels.skip(4);
    const pairs = labels.times(labels.int32(), (): [string, string] => [sized(labels), sized(labels)]);
    if (variable) variable.labels = pairs;
  }
  while (missing.left > 0) {
    const [variable, count, size] = [named(sized(missing)), missing.unsigned(1), missing.int32()];
    const values = missing.times(count, () => {
      // PSPP before 2.0 repeats the size before each value.
      if (missing.left > size && missing.view.getInt32(missing.at, missing.littleEndian) === size) missing.skip(4);
      return text(missing.take(size));
    });
    if (variable) variable.missing = values;
  }
}

function variableOf(record: VariableRecord, text: Decode, littleEndian: boolean): Variable {
  const isText = record.width > 0;
  const value = (bytes: Uint8Array) => (isText ? text(bytes) : new Cursor(bytes, littleEndian).float64());
  const missing = record.missing.map(value);
  return {
    name: text(record.name),
    description: text(record.label),
    storage: isText ? 'text' : 'number',
    dates: DATE_FORMATS.includes(record.format) ? DATES : undefined,
    labels: record.labels.map(([code, label]) => [value(code), text(label)]),
    missing: record.hasRange ? [[Number(missing[0]), Number(missing[1])], ...missing.slice(2)] : missing,
  };
}

/** `file` is just past the header, and is left at the data. */
export function readDictionary(file: Cursor, statedEncoding: string | undefined): Dictionary {
  const { slots, extension } = readRecords(file);
  const encoding = statedEncoding ?? encodingOf(extension(EXTENSIONS.encoding), extension(EXTENSIONS.machine));
  const decode = decoderFor(encoding);
  const text: Decode = (bytes) => decode(beforeZero(bytes)).trimEnd();
  const pairs = (subtype: number) =>
    new Map(
      decode(extension(subtype).bytes)
        .split('\t')
        .map((pair) => pair.split('=') as [string, string | undefined]),
    );
  const [longNames, longWidths] = [pairs(EXTENSIONS.longNames), pairs(EXTENSIONS.longTexts)];
  const records = slots.filter(({ width }) => width >= 0);
  const display = extension(EXTENSIONS.display);
  const displayed = display.times(display.left >> 2, () => display.int32());

  const variables: Dictionary['variables'] = [];
  for (let index = 0, record; (record = records[index]);) {
    const variable = variableOf(record, text, file.littleEndian);
    // A text of over 255 bytes is stored as several variables, one for each 252 bytes of its width.
    const count = Math.max(Math.ceil(parseInt(longWidths.get(variable.name) ?? '') / 252) || 1, 1);
    variables.push({
      ...variable,
      name: longNames.get(variable.name) ?? variable.name,
      ordinal: displayed[(index * displayed.length) / records.length] === ORDINAL,
      segments: records.slice(index, (index += count)).map(({ slot, width }) => ({ slot, width })),
    });
  }
  if (variables.length === 0) throw damaged();
  addLongTextValues(variables, extension(EXTENSIONS.textLabels), extension(EXTENSIONS.textMissing), text);
  return { encoding, decode, slotCount: slots.length, variables };
}
