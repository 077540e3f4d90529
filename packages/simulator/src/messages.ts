const figure = (value: number): string => Math.abs(value).toLocaleString("en-GB", { maximumFractionDigits: 2 });
const plural = (count: number, one: string, many: string): string => (Math.abs(count) === 1 ? one : many);
const moreOrFewer = (count: number): string => `${figure(count)} ${count > 0 ? "more" : "fewer"}`;
/** Never rounds a part to none or to all. */
const percentage = (value: number): string => {
  const size = Math.abs(value);
  return figure(size > 99 && size < 100 ? 99 : Math.round(size));
};

const en = {
  noSuchRequest: (count: number): string => `No request has this index: there are ${figure(count)}, counted from 0.`,
  explainTooLarge: (most: number): string =>
    `With these rules and servers one answer can explain at most ${figure(most)} requests. List the indexes to explain.`,
  oneDraft: "Give either a rule or a reservation.",
  outageBackwards: "An outage must end after it begins.",

  causes: {
    full: (_by: string): string => "Servers full",
    unhealthy: (_by: string): string => "Server down",
    outage: (_by: string): string => "Server down at its start",
    reserved: (by: string): string => `Seats reserved by ${by}`,
    keptOff: (by: string): string => `Kept off by ${by}`,
    sentTo: (by: string): string => `No room where ${by} sends it`,
    tooLarge: (_by: string): string => "Larger than any server",
    serverLimit: (_by: string): string => "At a server's limit",
    wait: (by: string): string => `Made to wait by ${by}`,
    limit: (by: string): string => `At the limit of ${by}`,
    share: (by: string): string => `Beyond its share under ${by}`,
    setAside: (_by: string): string => "Seats set aside for an overdue job",
    PolicyDenied: (by: string): string => `By ${by}`,
    ThrottleDeferred: (by: string): string => `Gave up waiting on ${by}`,
    UnknownPool: (_by: string): string => "Not in the inventory",
  },
  measures: {
    refused: "Refusals",
    cost: "Metered cost",
    seatHours: "Metered seat-hours",
    waited: "Jobs held",
    medianWait: "Median wait",
    p95Wait: "p95 wait",
    worstWait: "Worst wait",
  },
  changes: {
    refused: "Now refused",
    admitted: "Now admitted",
    moved: "Another server",
    retimed: "Another start time",
    otherCause: "Another refusal",
  },

  nothingChanges: "No request would have fared differently",
  clauseSeparator: "; ",
  refusals: (net: number): string =>
    net === 0 ? "No change in refusals" : `${moreOrFewer(net)} ${plural(net, "refusal", "refusals")}`,
  aside: (share: string): string => (share ? `, ${share}` : ""),
  refusalsBothWays: (refused: number, share: string, admitted: number): string =>
    ` overall (${figure(refused)} newly refused${share ? `, ${share}` : ""}; ${figure(admitted)} newly admitted)`,
  sharedBy: {
    clientHost: (host: string): string => `all from ${host}`,
    user: (user: string): string => `all for user ${user}`,
    project: (project: string): string => `all in project ${project}`,
    queue: (queue: string): string => `all in queue ${queue}`,
    feature: (feature: string): string => `all for ${feature}`,
  },
  cost: (percent: number): string =>
    `metered cost ${percent > 0 ? "up" : "down"} ${Math.abs(percent) < 1 ? "less than 1" : percentage(percent)}%`,
  costFromNothing: (cost: number): string => `metered cost up from 0 to ${figure(cost)}`,
  waiting: (net: number): string => `${moreOrFewer(net)} ${plural(net, "job waits", "jobs wait")}`,
  retimed: (count: number): string => `${figure(count)} ${plural(count, "job starts", "jobs start")} at another time`,
  moved: (count: number): string => `${figure(count)} ${plural(count, "job", "jobs")} on another server`,
  otherCause: (count: number): string => `${figure(count)} refused for another reason`,
};

const ja: typeof en = {
  noSuchRequest: (count) =>
    `この番号のリクエストはありません。リクエストは ${figure(count)} 件で、番号は 0 から始まります。`,
  explainTooLarge: (most) =>
    `このルール数とサーバー数では、一度に説明できるリクエストは ${figure(most)} 件までです。説明するリクエストの番号を指定してください。`,
  oneDraft: "ルールか予約のどちらか一方を指定してください。",
  outageBackwards: "停止の終了は開始より後にしてください。",

  causes: {
    full: () => "サーバーに空きなし",
    unhealthy: () => "サーバーが停止",
    outage: () => "開始時にサーバーが停止",
    reserved: (by) => `${by} がシートを予約`,
    keptOff: (by) => `${by} により除外`,
    sentTo: (by) => `${by} の指定先に空きなし`,
    tooLarge: () => "どのサーバーにも収まらない",
    serverLimit: () => "サーバーの上限に到達",
    wait: (by) => `${by} により待機`,
    limit: (by) => `${by} の上限に到達`,
    share: (by) => `${by} の取り分を超過`,
    setAside: () => "長く待つジョブのために取り置き",
    PolicyDenied: (by) => `${by} による`,
    ThrottleDeferred: (by) => `${by} による保留の末に断念`,
    UnknownPool: () => "インベントリに未登録",
  },
  measures: {
    refused: "不許可",
    cost: "従量コスト",
    seatHours: "従量シート時間",
    waited: "保留されたジョブ",
    medianWait: "保留の中央値",
    p95Wait: "保留の p95",
    worstWait: "最長の保留",
  },
  changes: {
    refused: "新たに不許可",
    admitted: "新たに許可",
    moved: "サーバーが変化",
    retimed: "開始時刻が変化",
    otherCause: "不許可の理由が変化",
  },

  nothingChanges: "結果が変わるリクエストはありません",
  clauseSeparator: "、",
  refusals: (net) => (net === 0 ? "不許可の件数は変わらず" : `不許可が ${figure(net)} 件${net > 0 ? "増加" : "減少"}`),
  aside: (share) => (share ? `（${share}）` : ""),
  refusalsBothWays: (refused, share, admitted) =>
    `（新たに不許可 ${figure(refused)} 件${share ? `、${share}` : ""}。新たに許可 ${figure(admitted)} 件）`,
  sharedBy: {
    clientHost: (host) => `すべて ${host} から`,
    user: (user) => `すべてユーザー ${user}`,
    project: (project) => `すべてプロジェクト ${project}`,
    queue: (queue) => `すべてキュー ${queue}`,
    feature: (feature) => `すべて ${feature}`,
  },
  cost: (percent) =>
    `従量コストが ${Math.abs(percent) < 1 ? "1% 未満の" : `${percentage(percent)}% `}${percent > 0 ? "増加" : "減少"}`,
  costFromNothing: (cost) => `従量コストが 0 から ${figure(cost)} に増加`,
  waiting: (net) => `保留されるジョブが ${figure(net)} 件${net > 0 ? "増加" : "減少"}`,
  retimed: (count) => `${figure(count)} 件の開始時刻が変化`,
  moved: (count) => `${figure(count)} 件が別のサーバーへ移動`,
  otherCause: (count) => `${figure(count)} 件の不許可の理由が変化`,
};

export const messages = { en, ja };
