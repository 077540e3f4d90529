import { common } from "../../../i18n/common.ts";

const en = {
  ...common.en,
  title: "What would this draft have done?",
  openInSimulator: "Open in Simulator",
};

const ja: typeof en = {
  ...common.ja,
  title: "この下書きを適用していたら",
  openInSimulator: "シミュレーターで開く",
};

export const messages = { en, ja };
