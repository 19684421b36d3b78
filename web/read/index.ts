import { InputError } from '../../wasm/errors';
import type { Reader } from '../../wasm/source';
import { readDelimited } from './delimited';
import { readWorkbook } from './excel/workbook';
import { readSpss } from './spss';
import { readStata } from './stata';

const refuse =
  (message: string): Reader =>
  () => {
    throw new InputError(message);
  };

/** Each format's first bytes, in hexadecimal. A file's name is no guide: many an .xls is really text. */
const SIGNATURES: [RegExp, Reader][] = [
  [/^504b0304/, readWorkbook],
  [/^24464c3[23]/, readSpss],
  [/^(3c73746174615f6474613e|(6[6-9a-f]|7[0-3])0[12]01)/, readStata],
  [/^d0cf11e0/, refuse('This is an Excel 97-2003 workbook, or one with a password. Save it as .xlsx without one.')],
  [/^1c00000000000000454e43/, refuse('This SPSS file has a password. Save a copy without one.')],
];

export const readFile: Reader = (bytes, options) => {
  const opening = Array.from(bytes.subarray(0, 11), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const [, read = readDelimited] = SIGNATURES.find(([signature]) => signature.test(opening)) ?? [];
  return read(bytes, options);
};
