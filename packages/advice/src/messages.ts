import { countOf, type Draw, plural } from "@usher/engine";
import type { Theme } from "./rules/change.ts";

const MOST_NAMED = 5;

const en = {
  theme(theme: Theme): string {
    switch (theme.name) {
      case "prepaidFirst":
        return "Fill prepaid servers first";
      case "packServers":
        return "Fill one server at a time, to leave room for large jobs";
      case "shrinkReservation":
        return "Give up reserved seats that stand idle";
      case "sharePool":
        return `Serve first the users who hold under ${theme.pct}% of a pool`;
      case "meteredLater":
        return `Use metered seats only after ${theme.minutes} minutes of waiting`;
    }
  },
  title: (themes: string[]): string => themes.map((theme, at) => (at === 0 ? theme : theme.toLowerCase())).join("; "),
  shrunk: (id: string, from: number, to: number): string =>
    `Reservation ${id} holds ${countOf(to, "seat")} in place of ${from}.`,
  switchedOff: (id: string): string => `Reservation ${id} is switched off: no job of this history could use it.`,
  worsePool: (pool: string, changes: string[]): string => `${pool} gets worse: ${changes.join("; ")}.`,
  change: (figure: string, before: string, after: string): string => `${figure} from ${before} to ${after}`,
  figures: { p95WaitMs: "95% wait", meanWaitMs: "mean wait", maxWaitMs: "longest wait", cost: "metered cost" },
  onlyForWaiting: "A caller that does not wait never reaches those minutes, and so loses the metered seats for good.",
  desktopsUntried: (pools: string): string =>
    `The history lacks the desktops that use ${pools}, so they may find no seat more often under this.`,

  some: (names: string[]): string =>
    names.slice(0, MOST_NAMED).join(", ") +
    (names.length > MOST_NAMED ? ` and ${(names.length - MOST_NAMED).toLocaleString("en")} more` : ""),
  kept(seats: number, { isUnmetDemandUnknown }: { isUnmetDemandUnknown: boolean }): string | undefined {
    if (isUnmetDemandUnknown)
      return "Polls saw it full over 1% of the time and cannot see who was refused, so its unmet demand is unknown and no cut is advised.";
    return seats > 0 ? `That keeps ${countOf(seats, "seat")} for desktops, on top of the jobs' need.` : undefined;
  },
  /** What a target asks of the jobs, of the desktops, or of both. */
  target(jobs?: { percent: number; wait?: string }, desktopPercent?: number): string {
    const parts = [
      jobs && `${jobs.percent}% of jobs start ${jobs.wait ? `within ${jobs.wait}` : "at once"}`,
      desktopPercent && `${desktopPercent}% of desktop checkouts find a seat`,
    ];
    return parts.filter(Boolean).join(" and ");
  },
  draws: (draws: readonly Draw[]): string =>
    `Each seat takes ${draws.map(({ feature, seats }) => `${seats.toLocaleString("en")} of ${feature}`).join(" and ")}`,
  includes: (products: string): string => `Sized for the products that draw on it: ${products}.`,
  noOwnSeats: (pool: string, draws: string): string => `${pool} has no seats of its own. ${draws}: size that instead.`,
  harms: (pools: string[]): string => `Worse than today: ${pools.join("; ")}.`,
  harm(
    pool: string,
    { lostSeat, waitLonger, neverStart }: Record<"lostSeat" | "waitLonger" | "neverStart", number>,
  ): string {
    const parts = [
      lostSeat > 0 && `${countOf(lostSeat, "more desktop checkout")} would find no seat`,
      waitLonger > 0 && `${countOf(waitLonger, "desktop checkout")} would wait longer`,
      neverStart > 0 && `${countOf(neverStart, "more job")} would never start`,
    ];
    return `in ${pool}, ${parts.filter(Boolean).join(" and ")}`;
  },
  together: (pools: string): string => `${pools} are tied, and were also replayed with all their changes at once.`,
  missedTogether: (pools: string): string => `The target is then missed in ${pools}: change one, and ask again.`,
  noneOwned: "The target is not met, and all the pool's seats are metered.",
  byServer: (servers: { server: string; today: number; seats?: number }[]): string =>
    `Renew ${servers.map(({ server, today, seats }) => `${seats} on ${server} (today ${today})`).join(", ")}.`,
  addedMetered: (amount: number): string => `Metered seats stand in, for ${amount.toLocaleString("en")} more a year.`,
  verdicts: {
    tooLittle: (): string => "Too little to go on",
    seatsWontHelp: (): string => "Seats will not help",
    allMetered: (): string => "All metered",
    short: (seats: number): string => `${seats.toLocaleString("en")} short`,
    cheaperOwned: (seats: number): string => `${seats.toLocaleString("en")} more would pay`,
    oftenFull: (): string => "Often full",
    enough: (): string => "Just enough",
    replaceable: (seats: number): string => `${seats.toLocaleString("en")} could be metered`,
    spare: (seats: number): string => `${seats.toLocaleString("en")} to spare`,
  },
  unasked: "Not in this history",
  notInInventory: "Not in the inventory",
  unknown: "unknown",
  total: "Total",
  leftOut: {
    unpriced: (pools: string): string => `Left out for want of a yearly price: ${pools}.`,
    unmet: (pools: string): string => `Left out, as no number of seats meets the target: ${pools}.`,
    tooLittle: (pools: string): string => `Left out, with too little to go on: ${pools}.`,
    products: (pools: string): string => `Left out, as their seats are counted in the pools they draw on: ${pools}.`,
    unasked: (pools: string): string => `Left out, as this history shows nothing of them: ${pools}.`,
    unknown: (pools: string): string => `Left out, as they are not in the inventory: ${pools}.`,
  },

  noPool: (pool: string): string => `There is no pool ${pool}.`,
  nameOneServer: (servers: string[]): string =>
    servers.length === 0 ? "The pool has no server." : `Name one of the pool's servers: ${servers.join(", ")}.`,
  obstacles: {
    sentence: (server: string, causes: string[]): string =>
      `No number of seats on ${server} meets the target.${causes.length > 0 ? ` Jobs may be waiting for ${causes.join(", or ")}.` : ""}`,
    limit: (seats: number): string => `room under its limit of ${countOf(seats, "seat")}`,
    otherPools: (pools: string[]): string => `their other licences (${pools.join(", ")})`,
    ownCounts: (pools: string[]): string => `the products' own counts (${pools.join(", ")})`,
    outage: "a server that is down",
    rules: (ids: string[]): string => `${ids.join(" or ")} to let them start`,
  },

  trust: {
    levels: { good: "Well founded", rough: "A rough guide", tooLittle: "Too little to go on" },
    basis: (requests: number, days: number): string =>
      `Based on ${countOf(requests, "request")} over ${countOf(days, "day")}.`,
    nothing: "The history has no request to judge by.",
    tooShort: (days: number, least: number): string =>
      `The history covers ${countOf(days, "day")}, and advice needs at least ${least}.`,
    tooFew: (requests: number, least: number): string =>
      `There ${plural(requests, "is", "are")} ${countOf(requests, "request")} to judge by, and advice needs at least ${least}.`,
    short: (days: number): string => `A history of ${days} days may miss the busy times of a month or a year.`,
    estimated: (percent: number): string => `How long seats were held is estimated for ${percent}% of the requests.`,
    disagrees:
      "The replayed waits are far from the recorded ones. Seats or rules may have changed since, or jobs may have waited for something other than licences.",
    blind: (facts: string[]): string => `The history does not record ${facts.join(", ")}, on which some rules depend.`,
    scaled: (percent: number): string => `This is a what-if, with ${percent}% of the recorded demand.`,
    wholeWeeks: (weeks: number): string =>
      `A year's metered cost takes this history for ${countOf(weeks, "whole week")}. It is too low if seats were also used on the days that the history lacks.`,
    fewCheckouts: "Polls saw few checkouts, and miss those that begin and end between two of them.",
    desktopsMissing: (seats: number): string =>
      `The history lacks the desktops, which have been seen on up to ${countOf(seats, "seat")}.`,
    desktopsMissingIn: (pools: string): string => `The history lacks the desktops that use ${pools}.`,
    unknownPools: (requests: number, pools: string): string =>
      `That leaves out ${countOf(requests, "request")} for pools that are not in the inventory: ${pools}.`,
  },
};

const ja: typeof en = {
  theme(theme) {
    switch (theme.name) {
      case "prepaidFirst":
        return "購入済みのサーバーから先に使う";
      case "packServers":
        return "サーバーを 1 台ずつ埋めて、大きなジョブの空きを残す";
      case "shrinkReservation":
        return "使われていない予約シートを減らす";
      case "sharePool":
        return `使用量がプールの ${theme.pct}% 未満のユーザーを優先する`;
      case "meteredLater":
        return `従量課金のシートは ${theme.minutes} 分待ってから使う`;
    }
  },
  title: (themes) => themes.join("／"),
  shrunk: (id, from, to) => `予約 ${id} を ${from} シートから ${to} シートに減らします。`,
  switchedOff: (id) => `予約 ${id} を無効にします。この履歴には対象のジョブがありません。`,
  worsePool: (pool, changes) => `${pool} は悪化します: ${changes.join("、")}。`,
  change: (figure, before, after) => `${figure} ${before} → ${after}`,
  figures: {
    p95WaitMs: "95% の待ち時間",
    meanWaitMs: "平均待ち時間",
    maxWaitMs: "最長の待ち時間",
    cost: "従量課金の費用",
  },
  onlyForWaiting: "待機しない呼び出し元はこの待ち時間に達しないため、従量課金のシートを一切使えなくなります。",
  desktopsUntried: (pools) =>
    `履歴に ${pools} のデスクトップの利用がないため、この変更でシートを得られないことが増える可能性があります。`,

  some: (names) =>
    names.slice(0, MOST_NAMED).join("、") +
    (names.length > MOST_NAMED ? ` ほか ${(names.length - MOST_NAMED).toLocaleString("ja")} 件` : ""),
  kept(seats, { isUnmetDemandUnknown }) {
    if (isUnmetDemandUnknown)
      return "ポーリングでは 1% を超える時間が満杯でした。拒否された人はポーリングでは分からず、満たせなかった需要が不明なため、削減は勧めません。";
    return seats > 0 ? `ジョブの必要数に加えて、デスクトップ用に ${seats} シートを残しています。` : undefined;
  },
  target(jobs, desktopPercent) {
    const ofJobs = jobs && `ジョブの ${jobs.percent}% が${jobs.wait ? ` ${jobs.wait}以内に` : "待たずに"}開始し`;
    if (desktopPercent === undefined) return `${ofJobs}ます`;
    return `${ofJobs ? `${ofJobs}、` : ""}デスクトップの ${desktopPercent}% がシートを得られます`;
  },
  draws: (draws) =>
    `1 シートにつき ${draws.map(({ feature, seats }) => `${feature} を ${seats.toLocaleString("ja")}`).join("、")} 消費`,
  includes: (products) => `このプールを消費する製品の需要で計算しています: ${products}。`,
  noOwnSeats: (pool, draws) => `${pool} は自身のシートを持ちません（${draws}）。消費されるプールを指定してください。`,
  harms: (pools) => `現在より悪化します: ${pools.join("。")}。`,
  harm(pool, { lostSeat, waitLonger, neverStart }) {
    const parts = [
      lostSeat > 0 && `空きなしになるデスクトップのチェックアウトが ${lostSeat.toLocaleString("ja")} 件`,
      waitLonger > 0 && `待ちが延びるデスクトップのチェックアウトが ${waitLonger.toLocaleString("ja")} 件`,
      neverStart > 0 && `開始できなくなるジョブが ${neverStart.toLocaleString("ja")} 件`,
    ];
    return `${pool} で${parts.filter(Boolean).join("、")}`;
  },
  together: (pools) => `${pools} は互いに影響するため、すべてを同時に変更した場合も再生しました。`,
  missedTogether: (pools) => `その場合は ${pools} で目標を満たせません。1 つずつ変更して計算し直してください。`,
  noneOwned: "目標を満たしていません。このプールのシートはすべて従量課金です。",
  byServer: (servers) =>
    `更新数: ${servers.map(({ server, today, seats }) => `${server} は ${seats}（現在 ${today}）`).join("、")}。`,
  addedMetered: (amount) => `従量課金で補うため、年間 ${amount.toLocaleString("ja")} 増えます。`,
  verdicts: {
    tooLittle: () => "判断材料が足りません",
    seatsWontHelp: () => "シートでは解決しません",
    allMetered: () => "すべて従量課金",
    short: (seats) => `${seats.toLocaleString("ja")} 不足`,
    cheaperOwned: (seats) => `${seats.toLocaleString("ja")} 追加が割安`,
    oftenFull: () => "たびたび満杯",
    enough: () => "過不足なし",
    replaceable: (seats) => `${seats.toLocaleString("ja")} は従量課金で代替可`,
    spare: (seats) => `${seats.toLocaleString("ja")} 余剰`,
  },
  unasked: "この履歴にありません",
  notInInventory: "未登録",
  unknown: "不明",
  total: "合計",
  leftOut: {
    unpriced: (pools) => `年額が未入力のため含みません: ${pools}。`,
    unmet: (pools) => `シート数では目標を満たせないため含みません: ${pools}。`,
    tooLittle: (pools) => `判断材料が足りないため含みません: ${pools}。`,
    products: (pools) => `消費先のプールで数えているため含みません: ${pools}。`,
    unasked: (pools) => `この履歴に記録がないため含みません: ${pools}。`,
    unknown: (pools) => `サーバーページに未登録のため含みません: ${pools}。`,
  },

  noPool: (pool) => `プール ${pool} はありません。`,
  nameOneServer: (servers) =>
    servers.length === 0
      ? "このプールにはサーバーがありません。"
      : `プールのサーバーを 1 台指定してください: ${servers.join("、")}`,
  obstacles: {
    sentence: (server, causes) =>
      `${server} のシートをいくら増やしても目標を満たせません。${causes.length > 0 ? `考えられる原因: ${causes.join("、")}。` : ""}`,
    limit: (seats) => `${seats} シートの上限`,
    otherPools: (pools) => `同じジョブが使うほかのライセンス（${pools.join("、")}）`,
    ownCounts: (pools) => `製品自身のシート数（${pools.join("、")}）`,
    outage: "停止中のサーバー",
    rules: (ids) => `${ids.join("、")} による待機`,
  },

  trust: {
    levels: { good: "十分な根拠があります", rough: "おおよその目安です", tooLittle: "判断材料が足りません" },
    basis: (requests, days) => `${days} 日間の ${requests.toLocaleString("ja")} 件のリクエストに基づきます。`,
    nothing: "履歴に判断の材料となるリクエストがありません。",
    tooShort: (days, least) => `履歴は ${days} 日分です。助言には ${least} 日分以上が必要です。`,
    tooFew: (requests, least) => `リクエストは ${requests} 件です。助言には ${least} 件以上が必要です。`,
    short: (days) => `${days} 日分の履歴には、月や年の繁忙期が含まれていない可能性があります。`,
    estimated: (percent) => `リクエストの ${percent}% は使用時間が推定値です。`,
    disagrees:
      "再生した待ち時間が記録と大きく異なります。その後シート数やルールが変わったか、ジョブがライセンス以外の理由で待っていた可能性があります。",
    blind: (facts) => `一部のルールが参照する${facts.join("、")}が履歴に記録されていません。`,
    scaled: (percent) => `記録された需要の ${percent}% を仮定した試算です。`,
    wholeWeeks: (weeks) =>
      `年間の従量課金は、この履歴を丸 ${weeks} 週間分として換算しています。履歴にない日にも利用があった場合、実際はこれより高くなります。`,
    fewCheckouts:
      "ポーリングで見えたチェックアウトはわずかです。ポーリングの合間に始まって終わるものは記録されません。",
    desktopsMissing: (seats) =>
      `履歴にデスクトップの利用が含まれていません。これまでに最大 ${seats} シートの利用がありました。`,
    desktopsMissingIn: (pools) => `履歴に ${pools} のデスクトップの利用が含まれていません。`,
    unknownPools: (requests, pools) =>
      `未登録のプール（${pools}）へのリクエスト ${requests.toLocaleString("ja")} 件は含みません。`,
  },
};

export const messages = { en, ja };
