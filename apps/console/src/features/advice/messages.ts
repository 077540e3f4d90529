const en = {
  title: "Advice",
  description: "What would have happened to your own jobs with other seats or other rules.",
  question: "Question",
  topics: { seats: "How many seats?", rules: "Which rules?" },
  demand: "What if",
  demandOption: (added: number): string =>
    added === 0 ? "Jobs as recorded" : `${Math.abs(added)}% ${added > 0 ? "more" : "fewer"} jobs`,
  noHistory: "No jobs to learn from yet",
  noHistoryHelp: "Advice replays your own jobs. Import a scheduler's history or a licence server's log.",
  madeUp: "These jobs were generated, not recorded. The advice is only as true to your site as they are.",
  cancelled: "The search was cancelled.",
  searchAgain: "Search again",
  reproduce: "Every figure comes from a replay that anyone can repeat.",
  downloadScenario: "Download the scenario",
};

const ja: typeof en = {
  title: "アドバイス",
  description: "シート数やルールを変えていたら、実際のジョブがどうなっていたかを調べます。",
  question: "知りたいこと",
  topics: { seats: "必要なシート数", rules: "効果のあるルール" },
  demand: "需要の仮定",
  demandOption: (added) => (added === 0 ? "記録どおり" : `ジョブが ${Math.abs(added)}% ${added > 0 ? "増加" : "減少"}`),
  noHistory: "分析できるジョブがまだありません",
  noHistoryHelp:
    "アドバイスは実際のジョブを再生して求めます。スケジューラーの履歴かライセンスサーバーのログをインポートしてください。",
  madeUp: "これらのジョブは記録ではなく生成したものです。実際の利用と違えば、アドバイスも当てはまりません。",
  cancelled: "探索をキャンセルしました。",
  searchAgain: "もう一度探索",
  reproduce: "数値はすべて、誰でも再現できるリプレイから得たものです。",
  downloadScenario: "シナリオをダウンロード",
};

export const messages = { en, ja };
