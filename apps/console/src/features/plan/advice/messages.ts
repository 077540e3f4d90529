import { common } from "../../../i18n/common.ts";

const en = {
  ...common.en,
  title: "Advice",
  description: "What would have happened to your own jobs and desktops with other seats or other rules.",
  question: "Question",
  topics: { seats: "How many seats?", rules: "Which rules?" },
  demand: "What if",
  demandOption: (added: number): string =>
    added === 0 ? "As recorded" : `${Math.abs(added)}% ${added > 0 ? "more" : "less"} demand`,
  noHistory: "No history to learn from yet",
  noHistoryHelp:
    "Advice replays your own use. Let Usher poll your licence servers, or import their logs, saved status reports or a scheduler's history.",
  addHistory: "Add a server or a log",
  live: (weeks: number): string => (weeks === 1 ? "Live traffic, last week" : `Live traffic, last ${weeks} weeks`),
  deleted: "The workload of this link has been deleted. Choose another.",
  extent: (requests: string, from: string, to: string): string => `${requests} requests, ${from} to ${to}`,
  printed: (date: string): string => `Printed ${date}`,
  madeUp: "These jobs were generated, not recorded. The advice is only as true to your site as they are.",
  cancelled: "The search was cancelled.",
  searchAgain: "Search again",
  reproduce: "Every figure comes from a replay that anyone can repeat.",
  downloadScenario: "Download the scenario",
};

const ja: typeof en = {
  ...common.ja,
  title: "アドバイス",
  description: "シート数やルールを変えていたら、実際のジョブやデスクトップがどうなっていたかを調べます。",
  question: "知りたいこと",
  topics: { seats: "必要なシート数", rules: "効果のあるルール" },
  demand: "需要の仮定",
  demandOption: (added) => (added === 0 ? "記録どおり" : `需要が ${Math.abs(added)}% ${added > 0 ? "増加" : "減少"}`),
  noHistory: "分析できる履歴がまだありません",
  noHistoryHelp:
    "アドバイスは実際の利用を再生して求めます。ライセンスサーバーをポーリングするか、そのログ、保存したステータスレポート、スケジューラーの履歴をインポートしてください。",
  addHistory: "サーバーやログを追加",
  live: (weeks) => `ライブトラフィック（直近 ${weeks} 週間）`,
  deleted: "このリンクのワークロードは削除されています。別のものを選んでください。",
  extent: (requests, from, to) => `${from}〜${to}、${requests} 件`,
  printed: (date) => `${date} 印刷`,
  madeUp: "これらのジョブは記録ではなく生成したものです。実際の利用と違えば、アドバイスも当てはまりません。",
  cancelled: "探索をキャンセルしました。",
  searchAgain: "もう一度探索",
  reproduce: "数値はすべて、誰でも再現できるリプレイから得たものです。",
  downloadScenario: "シナリオをダウンロード",
};

export const messages = { en, ja };
