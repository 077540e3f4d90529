// Apart from the rest, because the button is on pages that load before anything is imported.
const en = { importReport: "Import status report" };
const ja: typeof en = { importReport: "ステータスレポートをインポート" };

export const messages = { en, ja };
