const en = {
  title: "Usage",
  description: "Who used which seats, what it cost, and who waited.",
  print: "Print",
  source: "Jobs",
  live: "Live traffic",
  linkedRun: { saved: "A replay", draft: "A replay with a draft" },
  replayed: (workload: string): string => `Replay of ${workload}`,
  periodLabel: "Period",
  otherPeriod: "These dates",
  presets: {
    week: "Last 7 days",
    days30: "Last 30 days",
    thisMonth: "This month",
    lastMonth: "Last month",
    thisYear: "This year",
    lastYear: "Last year",
  },
  from: "First day",
  to: "Last day",
  removeFilter: "Remove this filter",
  empty: "No jobs to report on",
  emptyHelp:
    "Live traffic is the jobs that a scheduler sends through Usher. Choose other dates, or a replay of a history.",

  period: (from: string, to: string): string => (from === to ? from : `${from} to ${to}`),
  liveHelp:
    "Jobs that still run count up to now. Cost is that of metered seats. A job of two licences counts twice, and seats taken outside Usher do not count.",
  replayHelp:
    "These figures come from a replay, not from records. Cost is that of metered seats. A job of two licences counts twice.",
  figures: {
    seatHours: "Seat-hours",
    cost: "Cost",
    jobs: "Jobs",
    meanWaitMs: "Mean wait",
    maxWaitMs: "Longest wait",
    unserved: "Got no seat",
    unusedSeatHours: "Seat-hours booked, never checked out",
  },
  groupings: { project: "Project", user: "User", pool: "Pool", server: "Server", day: "Day" },
  groupTitles: { project: "By project", user: "By user", pool: "By pool", server: "By server", day: "By day" },
  noProject: "No project",
  cutShort: (shown: number, count: number): string =>
    `The busiest ${shown.toLocaleString("en")} of ${count.toLocaleString("en")}. The CSV has them all.`,
  heatMap: "By weekday and hour",
  heatMapHelp: (timeZone: string): string => `Mean seats in use, in ${timeZone} time.`,
  heatCell: (day: string, hour: number, seats: string): string => `${day} ${hour}:00: ${seats} seats`,
  seatsInUse: (seats: string): string => `${seats} seats`,
};

const ja: typeof en = {
  title: "利用状況",
  description: "誰がどのシートを使い、費用がいくらかかり、誰が待ったかを集計します。",
  print: "印刷",
  source: "対象のジョブ",
  live: "実際のトラフィック",
  linkedRun: { saved: "リプレイ", draft: "下書きを適用したリプレイ" },
  replayed: (workload) => `${workload} のリプレイ`,
  periodLabel: "期間",
  otherPeriod: "日付を指定",
  presets: {
    week: "過去 7 日間",
    days30: "過去 30 日間",
    thisMonth: "今月",
    lastMonth: "先月",
    thisYear: "今年",
    lastYear: "昨年",
  },
  from: "開始日",
  to: "終了日",
  removeFilter: "この絞り込みを解除",
  empty: "集計するジョブがありません",
  emptyHelp:
    "実際のトラフィックとは、スケジューラーが Usher を通したジョブのことです。ほかの日付か、履歴のリプレイを選んでください。",

  period: (from, to) => (from === to ? from : `${from} 〜 ${to}`),
  liveHelp:
    "実行中のジョブは現在までの分を含みます。費用は従量課金のシートの分です。2 つのライセンスを使うジョブは 2 件と数え、Usher を通さない利用は含みません。",
  replayHelp:
    "記録ではなくリプレイによる数値です。費用は従量課金のシートの分です。2 つのライセンスを使うジョブは 2 件と数えます。",
  figures: {
    seatHours: "シート時間",
    cost: "費用",
    jobs: "ジョブ数",
    meanWaitMs: "平均待ち",
    maxWaitMs: "最長待ち",
    unserved: "シートなし",
    unusedSeatHours: "確保のみの シート時間",
  },
  groupings: { project: "プロジェクト", user: "ユーザー", pool: "プール", server: "サーバー", day: "日付" },
  groupTitles: { project: "プロジェクト別", user: "ユーザー別", pool: "プール別", server: "サーバー別", day: "日別" },
  noProject: "プロジェクトなし",
  cutShort: (shown, count) =>
    `${count.toLocaleString("ja")} 件のうち利用の多い ${shown.toLocaleString("ja")} 件です。CSV にはすべて含まれます。`,
  heatMap: "曜日・時間帯別",
  heatMapHelp: (timeZone) => `使用中の平均シート数（${timeZone}）`,
  heatCell: (day, hour, seats) => `${day} ${hour}:00: ${seats} シート`,
  seatsInUse: (seats) => `${seats} シート`,
};

export const messages = { en, ja };
