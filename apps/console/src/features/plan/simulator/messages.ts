const en = {
  title: "Simulator",
  description: "Replay a workload under the saved rules, starting from empty servers. Nothing real is touched.",
  noWorkloads: "Nothing to replay yet",
  noWorkloadsHelp: "Import last week's jobs, use the traffic that Usher has recorded, or generate a workload.",
  askAnEditor: "An editor can import or generate a workload here.",
  brokenLink: "The link could not be followed",
  workloadGone: "The workload has been deleted.",
  shownInstead: (name: string): string => `This page shows "${name}" under the saved rules.`,
  couldNotRun: "The replay could not run",
  queued: "Waiting to start",
  replaying: "Replaying",
  runAgain: "Run again",
  cancelled: "The run was cancelled.",
};

const ja: typeof en = {
  title: "シミュレーター",
  description: "保存済みのルールで、空のサーバーからワークロードを再生します。実際の環境には影響しません。",
  noWorkloads: "再生できるワークロードがまだありません",
  noWorkloadsHelp:
    "先週のジョブをインポートするか、Usher が記録したトラフィックを使うか、ワークロードを生成してください。",
  askAnEditor: "ワークロードのインポートと生成は、編集者が行えます。",
  brokenLink: "リンク先を開けませんでした",
  workloadGone: "ワークロードは削除されました。",
  shownInstead: (name) => `このページには「${name}」を保存済みのルールで表示しています。`,
  couldNotRun: "再生できませんでした",
  queued: "開始を待っています",
  replaying: "再生中",
  runAgain: "もう一度実行",
  cancelled: "実行を中止しました。",
};

export const messages = { en, ja };
