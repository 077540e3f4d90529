const en = {
  tooManyRequests: (limit: number): string => `A simulation can have at most ${limit.toLocaleString("en")} requests.`,
  partTooLarge: (megabytes: number): string =>
    `No single request, and no scenario without its requests, may be larger than ${megabytes} MB.`,
  noWorkload: "There is no such workload. It may have been deleted.",
  noScenario: "There is no such scenario. It may have been deleted, or its workload may have.",
  noRun: "There is no such run. Only the latest are kept: run it again.",
  noRow: "This run has no such request.",
  unfinished: "This run has no results, because it has not finished.",
  stopped: {
    cancelled: "The run was cancelled.",
    interrupted: "The server that had this run stopped before it finished.",
    failed: "The run failed. The server's log has the details.",
  },
  noTraffic: "No live traffic was recorded in this period.",
  periodBackwards: "The period must end after it begins.",
  tooManyWorkloads: (limit: number): string => `At most ${limit} workloads can be kept. Delete one first.`,
  tooManyScenarios: (limit: number): string => `At most ${limit} scenarios can be kept. Delete one first.`,
  ownNames: { sample: "Sample history", recent: "Recent live traffic" },
  sampleStays: "The sample history is removed together with the other samples.",
};

const ja: typeof en = {
  tooManyRequests: (limit) => `1 回のシミュレーションのリクエストは ${limit.toLocaleString("ja")} 件までです。`,
  partTooLarge: (megabytes) =>
    `個々のリクエスト、およびリクエストを除いたシナリオは、それぞれ ${megabytes} MB までです。`,
  noWorkload: "ワークロードが見つかりません。削除された可能性があります。",
  noScenario: "シナリオが見つかりません。シナリオまたはそのワークロードが削除された可能性があります。",
  noRun: "実行結果が見つかりません。保存されるのは最近の実行だけです。もう一度実行してください。",
  noRow: "この実行にそのリクエストはありません。",
  unfinished: "実行が完了していないため、結果はありません。",
  stopped: {
    cancelled: "実行を中止しました。",
    interrupted: "実行中のサーバーが、完了前に停止しました。",
    failed: "実行に失敗しました。詳細はサーバーのログを確認してください。",
  },
  noTraffic: "この期間に記録されたトラフィックはありません。",
  periodBackwards: "期間の終了は開始より後にしてください。",
  tooManyWorkloads: (limit) => `保存できるワークロードは ${limit} 件までです。先にどれかを削除してください。`,
  tooManyScenarios: (limit) => `保存できるシナリオは ${limit} 件までです。先にどれかを削除してください。`,
  ownNames: { sample: "サンプルの履歴", recent: "最近の実トラフィック" },
  sampleStays: "サンプルの履歴は、ほかのサンプルと一緒に削除されます。",
};

export const messages = { en, ja };
