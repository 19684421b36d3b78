// Reads a table pasted from a spreadsheet or a manual: labels, each with a number.

const LINE = /^(.*?)(?:\s*[\t;:=]\s*|,?\s+|,)([-−–+]?(?:\d+|\d*[.,]\d+))\s*(%?)$/;

/** A title or heading has words where a number would be. */
const isHeading = (line: string) =>
  line.includes('\t') ? /\t\s*[\p{L}%][^\t]*$/u.test(line) : !/\d/.test(line) || /^table \d/i.test(line);

/** A table that lies on its side is turned. */
function linesOf(text: string): string[] {
  const rows = text.split('\n').flatMap((line) => (line.trim() ? [line.trim().split(/ *\t\s*/)] : []));
  const [top = [], bottom = []] = rows;
  const isRate = (cell: string) => /^[\d.,]+\s*%$|^0?[.,]\d+$/.test(cell);
  const isSideways =
    rows.length === 2 &&
    top.length > 2 &&
    top.length === bottom.length &&
    bottom.slice(1).every(isRate) &&
    !top.some(isRate) &&
    /\d/.test(top.join());
  return (isSideways ? top.map((label, at) => [label, bottom[at] ?? '']) : rows).map((cells) => cells.join('\t'));
}

/** The pairs, or what is wrong. With `areRates`, percentages become shares. */
export function pastedPairs(text: string, areRates: boolean): Record<string, number> | string {
  const lines = linesOf(text);
  const pairs = new Map<string, number>();
  const signs = new Set<string>();
  for (const line of lines.slice(
    Math.max(
      lines.findIndex((each) => !isHeading(each)),
      0,
    ),
  )) {
    const [, label = '', digits = '', sign = ''] = LINE.exec(line) ?? [];
    if (!label || /[\t;]/.test(label))
      return `“${line}” is not a label and then a number. Paste those two columns alone.`;
    if (pairs.has(label)) return `“${label}” is given twice.`;
    pairs.set(label, Number(digits.replace(/[−–]/, '-').replace(',', '.')));
    signs.add(sign);
  }
  if (!areRates) return signs.has('%') ? 'a weight is a number, not a percentage.' : Object.fromEntries(pairs);
  const numbers = [...pairs.values()];
  if (signs.size > 1) return 'some rates have a % sign and some have none.';
  if (numbers.some((number) => number < 0 || number > 100)) return 'a rate runs from 0% to 100%.';
  const arePercents = signs.has('%') || numbers.some((number) => number > 1);
  return Object.fromEntries([...pairs].map(([label, number]) => [label, arePercents ? shifted(number, -2) : number]));
}

const shifted = (number: number, places: number) => Number((number * 10 ** places).toPrecision(14));

/** Text that reads back as these pairs. */
export const writtenPairs = (pairs: Record<string, number>, areRates: boolean): string =>
  Object.entries(pairs)
    .toSorted(([a], [b]) => parseFloat(a) - parseFloat(b) || 0)
    .map(([label, number]) => `${label}\t${areRates ? `${String(shifted(number, 2))}%` : String(number)}`)
    .join('\n');
