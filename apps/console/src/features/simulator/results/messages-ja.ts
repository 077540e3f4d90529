import type { en } from "./messages-en.ts";

const figure = (value: number): string => value.toLocaleString("ja");

export const ja: typeof en = {
  list: (names, more) => names.join("、") + (more > 0 ? ` ほか ${figure(more)} 件` : ""),
  estimated: (count, total) =>
    `${figure(total)} 件のうち ${figure(count)} 件は終了の記録がないため、所要時間を推定しています。`,
  lacks: (facts) => `このワークロードには${facts}の記録がありません。`,
  untested: (rules) => `そのため、${rules} は検証できていません。`,
  noneUntested: "これに依存するルールはありません。",
  unknownPools: (count, total) =>
    count === total
      ? "このワークロードのプールはどれもインベントリにないため、ルールは検証されていません"
      : `${figure(total)} 件のうち ${figure(count)} 件は、インベントリにないプールへのリクエストです`,
  unknownPoolsHelp: (pools) =>
    `これらのリクエストは不許可として数えています。サーバーのページで ${pools} を追加してください。名前は大文字と小文字も含めて一致させる必要があります。`,
  openServers: "サーバーを開く",
  idleDraft: {
    disabled: "下書きは無効になっているため、実行されませんでした。",
    notInEffect:
      "下書きの適用期間がこのワークロードと重ならないため、実行されませんでした。試すには適用開始と適用終了を空欄にしてください。",
  },

  admitted: "許可",
  refused: "不許可",
  waited: "スロットルで保留",
  meteredCost: "従量コスト",
  shareOf: (percent, total) => `全 ${total} 件の ${percent}`,
  waitSpread: (median, p95, worst) => `中央値 ${median} · p95 ${p95} · 最大 ${worst}`,
  nobodyWaited: "保留されたジョブはありません",
  meteredHours: (hours) => `全プールの従量課金 ${hours} シート時間`,

  side: "表示するルール",
  sides: { saved: "保存済みルール", draft: "下書き適用" },
  seatsInUse: "使用中のシート",
  seatsInUseOf: (pool) => `${pool} のサーバーごとの使用中のシート`,
  resolution: (step, zone) => `${step}ごとの最大値 · ${zone}`,
  pool: "プール",
  poolDemand: (count, cost) => `リクエスト ${figure(count)} 件 · コスト ${cost}`,
  capacityOf: (server) => `${server} の上限`,
  servers: "サーバー",
  server: "サーバー",
  capacity: "上限",
  serverColumns: { peak: "ピーク", jobs: "ジョブ数", seatHours: "シート時間", cost: "コスト" },

  refusalsByCause: "不許可の原因",
  noRefusals: "すべてのリクエストが許可されました。",
  outcome: "結果",
  cause: "原因",

  rules: "ルール",
  rulesHelp: "「決定」は、許可の可否、割り当て先、開始のペースを決めた回数です。",
  noRules: "ルールがないため、各ジョブは使用数が最も少ないサーバーに割り当てられました。",
  rule: "ルール",
  matched: "一致",
  decided: "決定",
  findRule: "ルールを検索",
  neverMatched: "一致なし",
  untestedBadge: "未検証",
  reservation: "予約",
  draftBadge: "下書き",
  idle: { disabled: "無効", notInEffect: "適用期間外" },

  requests: "リクエスト",
  searchRequests: "ユーザー、ホスト、ルールなど",
  show: "表示",
  kinds: { all: "すべてのリクエスト", refused: "すべての不許可", waited: "スロットルで保留", changed: "下書きで変化" },
  export: (format) => `${format} をエクスポート`,
  noRequests: "該当するリクエストはありません。",
  time: "日時",
  userAndHost: "ユーザーとホスト",
  startedAfter: (server, wait) => `${server}（${wait}保留）`,
  explain: "理由",
  explainRequest: (number) => `リクエスト ${number} の理由`,
  requestNumber: (number) => `リクエスト ${figure(number)}`,
  gaveUp: (retries) => `許可されましたが、スロットルに空きがなく、${retries} 回の再試行の後に断念しました。`,
  wentDown: "許可されましたが、開始時にサーバーが停止していました。",
  wasHeld: (wait) => `開始までスロットルで ${wait}保留されました。`,

  range: (first, last, total) => `${figure(total)} 件中 ${figure(first)}～${figure(last)} 件`,
  previous: "前のページ",
  next: "次のページ",
};
