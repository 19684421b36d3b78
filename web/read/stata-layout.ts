// Where a Stata file keeps things: formats 113 to 115 (Stata 8 to 12) and 117 to 119 (13 on), from Stata's "help dta".
import { InputError } from '../../wasm/errors';
import { ascii, beforeZero, Cursor, damaged } from './binary';

/** As in format 117 on. A lower type is a text of that many bytes. */
export const [LONG_TEXT, DOUBLE, FLOAT, LONG, INT, BYTE] = [32768, 65526, 65527, 65528, 65529, 65530];

export interface Layout {
  release: number;
  caseCount: number;
  types: number[];
  names: Uint8Array[];
  formats: Uint8Array[];
  labelSetNames: Uint8Array[];
  descriptions: Uint8Array[];
  data: Cursor;
  /** By the "variable,case" that cells refer to them with. */
  longTexts: Map<string, Uint8Array>;
  labelSets: { name: Uint8Array; table: Cursor }[];
}

export function sizeOf(type: number): number {
  const size = { [LONG_TEXT]: 8, [DOUBLE]: 8, [FLOAT]: 4, [LONG]: 4, [INT]: 2, [BYTE]: 1 }[type] ?? type;
  if (size < 1 || size > 2045) throw damaged();
  return size;
}

const texts = (file: Cursor, count: number, size: number) => file.times(count, () => beforeZero(file.take(size)));

const dataOf = (file: Cursor, types: number[], caseCount: number) =>
  file.part(caseCount * types.reduce((sum, type) => sum + sizeOf(type), 0));

function labelSet(file: Cursor, nameSize: number): Layout['labelSets'][number] {
  const [size, name] = [file.int32(), beforeZero(file.take(nameSize))];
  file.skip(3);
  return { name, table: file.part(size) };
}

function checked(release: number, known: number[]): number {
  if (known.includes(release)) return release;
  throw new InputError(
    `Stata's file format ${String(release)} cannot be read. In Stata, use "saveold" with version(14).`,
  );
}

function plainLayout(file: Cursor): Layout {
  const release = checked(file.unsigned(1), [113, 114, 115]);
  file.littleEndian = file.unsigned(1) === 2;
  file.skip(2);
  const [count, caseCount] = [file.unsigned(2), file.unsigned(4)];
  file.skip(81 + 18);
  const types = file.times(count, () => file.unsigned(1)).map((type) => (type > 250 ? DOUBLE + 255 - type : type));
  const names = texts(file, count, 33);
  file.skip(2 * (count + 1));
  const formats = texts(file, count, release === 113 ? 12 : 49);
  const [labelSetNames, descriptions] = [texts(file, count, 33), texts(file, count, 81)];
  for (let isNote = true; isNote; file.skip(file.int32())) isNote = file.unsigned(1) > 0;
  const data = dataOf(file, types, caseCount);
  const labelSets = [];
  while (file.left > 0) labelSets.push(labelSet(file, 33));
  return {
    release,
    caseCount,
    types,
    names,
    formats,
    labelSetNames,
    descriptions,
    data,
    longTexts: new Map(),
    labelSets,
  };
}

function taggedLayout(file: Cursor): Layout {
  const isNext = (mark: string) => ascii(file.bytes.subarray(file.at, file.at + mark.length)) === mark;
  const pass = (mark: string) => {
    if (!isNext(mark)) throw damaged();
    file.skip(mark.length);
  };
  const within = <T>(tag: string, read: () => T): T => {
    pass(`<${tag}>`);
    const content = read();
    pass(`</${tag}>`);
    return content;
  };
  pass('<stata_dta><header>');
  const release = checked(Number(within('release', () => ascii(file.take(3)))), [117, 118, 119]);
  const [isOld, countSize] = [release === 117, release === 119 ? 4 : 2];
  const nameSize = isOld ? 33 : 129;
  file.littleEndian = within('byteorder', () => ascii(file.take(3))) === 'LSF';
  const count = within('K', () => file.unsigned(countSize));
  const caseCount = within('N', () => file.unsigned(isOld ? 4 : 8));
  within('label', () => file.skip(file.unsigned(isOld ? 1 : 2)));
  within('timestamp', () => file.skip(file.unsigned(1)));
  pass('</header>');
  within('map', () => file.skip(14 * 8));
  const types = within('variable_types', () => file.times(count, () => file.unsigned(2)));
  const names = within('varnames', () => texts(file, count, nameSize));
  within('sortlist', () => file.skip(countSize * (count + 1)));
  const formats = within('formats', () => texts(file, count, isOld ? 49 : 57));
  const labelSetNames = within('value_label_names', () => texts(file, count, nameSize));
  const descriptions = within('variable_labels', () => texts(file, count, isOld ? 81 : 321));
  within('characteristics', () => {
    while (isNext('<ch>')) within('ch', () => file.skip(file.unsigned(4)));
  });
  const data = within('data', () => dataOf(file, types, caseCount));
  const longTexts = new Map<string, Uint8Array>();
  within('strls', () => {
    while (isNext('GSO')) {
      file.skip(3);
      const key = [file.unsigned(4), file.unsigned(isOld ? 4 : 8)].join();
      file.skip(1);
      longTexts.set(key, file.take(file.unsigned(4)));
    }
  });
  const labelSets: Layout['labelSets'] = [];
  within('value_labels', () => {
    while (isNext('<lbl>')) labelSets.push(within('lbl', () => labelSet(file, nameSize)));
  });
  return { release, caseCount, types, names, formats, labelSetNames, descriptions, data, longTexts, labelSets };
}

export const layoutOf = (bytes: Uint8Array): Layout =>
  (ascii(bytes.subarray(0, 1)) === '<' ? taggedLayout : plainLayout)(new Cursor(bytes));
