const en = {
  compare: "Compare",
  title: "What would this draft have done?",
  openInSimulator: "Open in Simulator",
};

const ja: typeof en = {
  compare: "比較",
  title: "この下書きを適用していたら",
  openInSimulator: "シミュレーターで開く",
};

export const messages = { en, ja };
