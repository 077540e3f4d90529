export const STATUS_LIMIT_MB = 16;
export const HISTORY_LIMIT_MB = 256;
