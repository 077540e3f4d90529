/** Each holds for all the files of an import together, once unpacked. */
export const STATUS_LIMIT_MB = 16;
export const OPTIONS_LIMIT_MB = 16;
export const HISTORY_LIMIT_MB = 256;
/** A year of daily logs. */
export const MOST_FILES = 400;
export const ANSWER_LIMIT_MB = 512;
