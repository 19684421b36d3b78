/** A fault in the user's file or study. Its message names the cause and the remedy. */
export class InputError extends Error {
  override name = 'InputError';
}

/** By name, since an error loses its class on the way from a worker. */
export const isInputError = (error: unknown): error is Error => error instanceof Error && error.name === 'InputError';

export function messageOf(error: unknown): string {
  if (isInputError(error)) return error.message;
  return `Riskbench stopped unexpectedly (${error instanceof Error ? error.message : String(error)}).`;
}
