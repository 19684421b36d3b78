// Gives a text file of any encoding as UTF-8.
import { analyse } from 'chardet';
import { InputError } from '../../wasm/errors';

const CHUNK_BYTES = 1 << 16;

/** Where the first four bytes that are not all ASCII begin; failing that, where the last whole four end. */
export function asciiLength(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let word = 0;
  while (word < words.length && ((words[word] ?? 0) & 0x80808080) === 0) word++;
  return 4 * word;
}

/** Encodings differ only past ASCII, so the sample starts about where that ends. */
export function encodingOf(bytes: Uint8Array, ascii: number): string {
  const start = Math.max(ascii - 4, 0);
  const likely = analyse(bytes.subarray(start, start + 8192)).filter(({ confidence }) => confidence >= 80);
  const unicode = likely.find(({ name }) => /^(UTF-8|UTF-16.E|ASCII)$/.test(name))?.name;
  return unicode?.replace('ASCII', 'UTF-8').toLowerCase() ?? 'windows-1252';
}

export const notText = (encoding: string): InputError =>
  new InputError(
    `The file is not ${encoding} text, nor an Excel, SPSS or Stata file. Save it as one of those, or set its encoding ("encoding").`,
  );

export interface Chunk {
  bytes: Uint8Array;
  isAscii: boolean;
  done: number;
}

/** `ascii` is the file's asciiLength. */
export function* chunksOf(file: Uint8Array, encoding: string, ascii: number): Generator<Chunk, undefined> {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    const plainUntil = /^(utf-16|iso-2022)/.test(decoder.encoding) ? 0 : ascii;
    for (let start = 0; start < file.length; start += CHUNK_BYTES) {
      const [bytes, done] = [
        file.subarray(start, start + CHUNK_BYTES),
        Math.min((start + CHUNK_BYTES) / file.length, 1),
      ];
      if (start + CHUNK_BYTES <= plainUntil) {
        yield { bytes, isAscii: true, done };
        continue;
      }
      // Always as a stream: Node 20 otherwise reads windows-1252 as Latin-1.
      const text = decoder.decode(bytes, { stream: true }) + (done < 1 ? '' : decoder.decode());
      const encoded = new TextEncoder().encode(text);
      yield { bytes: encoded, isAscii: encoded.length === text.length, done };
    }
  } catch {
    throw notText(encoding);
  }
}
