import { messageOf } from '../../wasm/errors';

/** The engine follows a remedy with its key in a study file, as in ("missing"). The page has controls instead. */
const STUDY_KEYS = / \((?:"(?:missing|type|levels|decimal|encoding|delimiter|header_row)"(?:, )?)+\)/g;

export const withoutStudyKeys = (message: string): string => message.replace(STUDY_KEYS, '');

export const isMendedOnDataScreen = (error: unknown): boolean => messageOf(error).search(STUDY_KEYS) >= 0;

export const pageMessage = (error: unknown): string => withoutStudyKeys(messageOf(error));
