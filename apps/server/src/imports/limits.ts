export const STATUS_LIMIT_MB = 16;
export const HISTORY_LIMIT_MB = 256;
export const ANSWER_LIMIT_MB = 512;
