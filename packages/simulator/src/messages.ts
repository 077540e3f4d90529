import { plural } from "@usher/engine";

const figure = (value: number): string => Math.abs(value).toLocaleString("en-GB", { maximumFractionDigits: 2 });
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
  outageBackwards: "An outage must end after it begins.",
  outageTooEarly: "This outage is over before the workload begins.",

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
    setAside: (by: string): string => `Seats set aside for an overdue job${by && ` under ${by}`}`,
    PolicyDenied: (by: string): string => `By ${by}`,
    ThrottleDeferred: (by: string): string => `Gave up waiting on ${by}`,
    UnknownPool: (_by: string): string => "Not in the inventory",
  },
  needsOther: (pool: string, obstacle: string): string => `Jobs needed ${pool} too: ${obstacle}`,
  tooFewFree: "Too few free for any waiting job",
  measures: {
    meanWait: "Mean wait",
    p95Wait: "95th percentile wait",
    worstWait: "Worst wait",
    waited: "Jobs that waited",
    refused: "Refusals",
    cost: "Metered cost",
  },
  neverStarted: "Never started",
  foundNoSeat: "Desktops that found no seat",
  changes: {
    refused: "Now refused",
    later: "Start later",
    admitted: "Now admitted",
    sooner: "Start sooner",
    moved: "Another server",
    otherCause: "Another refusal",
  },

  list: (names: string[], more: number): string =>
    new Intl.ListFormat("en-GB").format(more > 0 ? [...names, `${figure(more)} more`] : names),
  caveats: {
    unknownPools: (count: number, total: number, pools: string): string =>
      `${figure(count)} of ${figure(total)} requests ask for pools that are not in the inventory, and count as refused. Add ${pools}; names must match exactly, case included.`,
    seenOutside: (pool: string, seats: number): string => `${pool} (up to ${figure(seats)} ${plural(seats, "seat")})`,
    desktopsMissing: (pools: string): string =>
      `Desktops are missing from this replay, so real waits would be longer. Seats have been seen in use outside Usher in ${pools}, but this period was not polled throughout.`,
    desktopsLaid: (count: number): string =>
      `This workload holds jobs alone, so ${figure(count)} desktop ${plural(count, "checkout")} that polls recorded in its period ${plural(count, "was", "were")} added.`,
    triedInEffect: (ids: string, count: number): string =>
      `The effective dates of ${ids} miss this workload, so ${plural(count, "it was", "they were")} tried as though in effect throughout.`,
    strayOutages: (servers: string): string =>
      `No pool of this workload has ${servers}, so that outage changes nothing. The server may have left the inventory.`,
    noEdits: "The draft changes no rule, reservation or list, and none of this workload's pools.",
    disabledDraft: (ids: string): string => `The draft leaves ${ids} disabled, so it never ran.`,
    estimated: (count: number, total: number): string =>
      `Durations are estimated for ${figure(count)} of ${figure(total)} requests, which have no recorded end.`,
    untested: (facts: string, rules: string): string => `This workload lacks ${facts}. That leaves ${rules} untested.`,
    lacking: (facts: string): string => `This workload lacks ${facts}. No rule depends on that.`,
  },

  waitFigures: (mean: string, p95: string, worst: string): string =>
    `mean ${mean}, 95th percentile ${p95}, worst ${worst}`,
  recordedWaits: (count: number, recorded: string, replayed: string): string =>
    `The history recorded waits for ${figure(count)} ${plural(count, "request")}: ${recorded}. Replayed under the saved rules: ${replayed}.`,
  noneAdmitted: "none of them starts",
  butFor: (count: number): string => `, leaving out ${figure(count)} that never ${plural(count, "starts", "start")}`,

  nothingChanges: "No request would have fared differently",
  clauseSeparator: "; ",
  noneStarts: "No job starts at all",
  sameWaits: "No job starts later",
  meanWait: (before: string, after: string, isUp: boolean, starts: string[]): string =>
    `Mean wait ${isUp ? "up" : "down"} from ${before} to ${after} (${starts.join("; ")})`,
  later: (count: number): string => `${figure(count)} ${plural(count, "job starts", "jobs start")} later`,
  sooner: (count: number): string => `${figure(count)} ${plural(count, "job starts", "jobs start")} sooner`,
  refusals: (net: number): string =>
    net === 0 ? "no change in refusals" : `${moreOrFewer(net)} ${plural(net, "refusal")}`,
  aside: (share: string): string => (share ? `, ${share}` : ""),
  refusalsBothWays: (refused: number, share: string, admitted: number): string =>
    ` overall (${figure(refused)} newly refused${share ? `, ${share}` : ""}; ${figure(admitted)} newly admitted)`,
  desktops: (net: number): string =>
    net === 0
      ? "no change in desktops that find no seat"
      : `${moreOrFewer(net)} ${plural(net, "desktop finds", "desktops find")} no seat`,
  desktopsBothWays: (lost: number, gained: number): string =>
    ` overall (${figure(lost)} newly without one; ${figure(gained)} newly with one)`,
  sharedBy: {
    clientHost: (host: string): string => `all from ${host}`,
    user: (user: string): string => `all for user ${user}`,
    project: (project: string): string => `all in project ${project}`,
    queue: (queue: string): string => `all in queue ${queue}`,
    feature: (feature: string): string => `all for ${feature}`,
  },
  cost: (percent: number): string =>
    `metered cost ${percent > 0 ? "up" : "down"} ${Math.abs(percent) < 1 ? "less than 1" : percentage(percent)}%`,
  costBetween: (before: number, after: number): string => `metered cost up from ${figure(before)} to ${figure(after)}`,
  sameCost: "metered cost unchanged",
  moved: (count: number): string => `${figure(count)} ${plural(count, "job")} on another server`,
  otherCause: (count: number): string => `${figure(count)} refused for another reason`,
};

const ja: typeof en = {
  noSuchRequest: (count) =>
    `この番号のリクエストはありません。リクエストは ${figure(count)} 件で、番号は 0 から始まります。`,
  explainTooLarge: (most) =>
    `このルール数とサーバー数では、一度に説明できるリクエストは ${figure(most)} 件までです。説明するリクエストの番号を指定してください。`,
  outageBackwards: "停止の終了は開始より後にしてください。",
  outageTooEarly: "この停止は、ワークロードが始まる前に終わっています。",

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
    setAside: (by) => `長く待つジョブのために${by && ` ${by} の枠を`}取り置き`,
    PolicyDenied: (by) => `${by} による`,
    ThrottleDeferred: (by) => `${by} による保留の末に断念`,
    UnknownPool: () => "インベントリに未登録",
  },
  needsOther: (pool, obstacle) => `${pool} も必要：${obstacle}`,
  tooFewFree: "待機中のどのジョブにも足りない",
  measures: {
    meanWait: "平均待ち時間",
    p95Wait: "待ち時間の 95% 点",
    worstWait: "最長の待ち時間",
    waited: "待機したジョブ",
    refused: "不許可",
    cost: "従量コスト",
  },
  neverStarted: "開始せず",
  foundNoSeat: "シートを取れなかったデスクトップ",
  changes: {
    refused: "新たに不許可",
    later: "開始が遅れる",
    admitted: "新たに許可",
    sooner: "開始が早まる",
    moved: "サーバーが変化",
    otherCause: "不許可の理由が変化",
  },

  list: (names, more) => names.join("、") + (more > 0 ? ` ほか ${figure(more)} 件` : ""),
  caveats: {
    unknownPools: (count, total, pools) =>
      `${figure(total)} 件のうち ${figure(count)} 件はインベントリにないプールへのリクエストで、不許可として数えています。${pools} を追加してください。名前は大文字と小文字も含めて一致させる必要があります。`,
    seenOutside: (pool, seats) => `${pool}（最大 ${figure(seats)} シート）`,
    desktopsMissing: (pools) =>
      `この再生にはデスクトップが欠けているため、実際の待ち時間はもっと長くなります。${pools} では Usher を通さない利用が確認されていますが、この期間にはポーリングされていない時間があります。`,
    desktopsLaid: (count) =>
      `このワークロードはジョブだけを含むため、同じ期間にポーリングで記録したデスクトップのチェックアウト ${figure(count)} 件を加えました。`,
    triedInEffect: (ids) =>
      `${ids} の適用期間はこのワークロードと重ならないため、全期間に適用されるものとして試しました。`,
    strayOutages: (servers) =>
      `このワークロードのプールに ${servers} はないため、その停止は結果に影響しません。インベントリから削除された可能性があります。`,
    noEdits: "下書きは、ルール、予約、リスト、このワークロードのプールのどれも変更していません。",
    disabledDraft: (ids) => `下書きの ${ids} は無効のままなので、実行されませんでした。`,
    estimated: (count, total) =>
      `${figure(total)} 件のうち ${figure(count)} 件は終了の記録がないため、所要時間を推定しています。`,
    untested: (facts, rules) =>
      `このワークロードには${facts}の記録がありません。そのため、${rules} は検証できていません。`,
    lacking: (facts) => `このワークロードには${facts}の記録がありません。これに依存するルールはありません。`,
  },

  waitFigures: (mean, p95, worst) => `平均 ${mean}、95% 点 ${p95}、最長 ${worst}`,
  recordedWaits: (count, recorded, replayed) =>
    `履歴に記録された ${figure(count)} 件の待ち時間は${recorded}です。保存済みルールでの再生では${replayed}でした。`,
  noneAdmitted: "どれも開始しないまま",
  butFor: (count) => `（開始しなかった ${figure(count)} 件を除く）`,

  nothingChanges: "結果が変わるリクエストはありません",
  clauseSeparator: "、",
  noneStarts: "開始できるジョブはなし",
  sameWaits: "開始が遅れるジョブはなし",
  meanWait: (before, after, isUp, starts) =>
    `平均待ち時間が ${before}から ${after}に${isUp ? "増加" : "減少"}［${starts.join("、")}］`,
  later: (count) => `${figure(count)} 件の開始が遅れる`,
  sooner: (count) => `${figure(count)} 件の開始が早まる`,
  refusals: (net) => (net === 0 ? "不許可の件数は変わらず" : `不許可が ${figure(net)} 件${net > 0 ? "増加" : "減少"}`),
  aside: (share) => (share ? `（${share}）` : ""),
  refusalsBothWays: (refused, share, admitted) =>
    `（新たに不許可 ${figure(refused)} 件${share ? `、${share}` : ""}。新たに許可 ${figure(admitted)} 件）`,
  desktops: (net) =>
    `シートを取れないデスクトップ${net === 0 ? "の件数は変わらず" : `が ${figure(net)} 件${net > 0 ? "増加" : "減少"}`}`,
  desktopsBothWays: (lost, gained) => `（新たに取れない ${figure(lost)} 件、新たに取れる ${figure(gained)} 件）`,
  sharedBy: {
    clientHost: (host) => `すべて ${host} から`,
    user: (user) => `すべてユーザー ${user}`,
    project: (project) => `すべてプロジェクト ${project}`,
    queue: (queue) => `すべてキュー ${queue}`,
    feature: (feature) => `すべて ${feature}`,
  },
  cost: (percent) =>
    `従量コストが ${Math.abs(percent) < 1 ? "1% 未満の" : `${percentage(percent)}% `}${percent > 0 ? "増加" : "減少"}`,
  costBetween: (before, after) => `従量コストが ${figure(before)} から ${figure(after)} に増加`,
  sameCost: "従量コストは変わらず",
  moved: (count) => `${figure(count)} 件が別のサーバーへ移動`,
  otherCause: (count) => `${figure(count)} 件の不許可の理由が変化`,
};

export const messages = { en, ja };
