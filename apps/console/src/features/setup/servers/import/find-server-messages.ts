const en = {
  address: "Licence server's address",
  find: "Find its pools",
  help: "Once its pools are saved, Usher polls it and records who uses each seat. That needs no hook and no rule. For a triad, give all three with commas.",
  editorsOnly: "An editor can type a licence server's address here, to find its pools and record their use.",
  noProgram:
    "To find a server's pools from its address, and record who uses each seat, start Usher with “--lmutil /path/to/lmutil” for FlexLM or “--rlmutil /path/to/rlmutil” for RLM. “usher serve --help” has the flags for LM-X, DSLS and LS-DYNA.",
};

const ja: typeof en = {
  address: "ライセンスサーバーのアドレス",
  find: "プールを検出",
  help: "プールを保存すると、Usher がポーリングして誰がシートを使ったかを記録します。フックもルールも不要です。トライアドは 3 台をカンマで区切ってください。",
  editorsOnly: "編集者は、ここにライセンスサーバーのアドレスを入力してプールを検出し、利用を記録できます。",
  noProgram:
    "アドレスからプールを検出して利用を記録するには、FlexLM なら「--lmutil /path/to/lmutil」、RLM なら「--rlmutil /path/to/rlmutil」を付けて Usher を起動してください。LM-X、DSLS、LS-DYNA のフラグは「usher serve --help」にあります。",
};

export const messages = { en, ja };
