import { countOf } from "@usher/engine";
import { common } from "../../../../i18n/common.ts";

const seatCount = (seats: number): string => countOf(seats, "seat");

const en = {
  ...common.en,
  target: "Target",
  /** Around the three fields. */
  targetWords: ["Target:", "of jobs start within", "and", "of desktops find a seat"],
  targetFields: { percentile: "Share of jobs", waitMs: "Longest wait", desktopPercentile: "Share of desktops" },
  sizing: "Replaying with other numbers of seats",

  server: "Server to size",
  seatCount,
  keepAll: (seats: number): string => `Keep your ${seatCount(seats)}.`,
  letGo: "Set the target to see how many seats it takes.",
  withSeats: (seats: number, outcome: string, today: number): string =>
    `With ${seatCount(seats)}, ${outcome}; you have ${today}.`,
  withAboutSeats: (seats: number, outcome: string, today: number): string =>
    `With about ${seatCount(seats)}, ${outcome}; you have ${today}.`,
  beyondCurve: "That takes more seats than have been tried so far.",
  besideOthers: (server: string, seats: number): string =>
    `These are the seats on ${server}. The pool's other servers keep their ${seats.toLocaleString("en")}.`,
  curve: "Waiting against seats",
  seatsAxis: "Seats",
  waitAxis: (percentile: number): string => `Wait within which ${percentile}% of jobs start`,
  todayMark: (seats: string): string => `You have ${seats}`,
  targetMark: (wait: string): string => `Target ${wait}`,
  neverServed: "Never start",
  noSeatCurve: "Finding no seat, against seats",
  noSeatAxis: { desktops: "Desktop checkouts that find no seat", jobs: "Jobs that find no seat at once" },
  seatless: (seats: number, users: number): string =>
    users === 0
      ? `With ${seatCount(seats)}, every desktop would have found one.`
      : `With ${seatCount(seats)}, ${countOf(users, "person", "people")} would have found none at a desktop.`,
  times: "Checkouts with no seat",

  price: "Yearly price of a seat",
  priceHelp: "Gives the saving, and the cheapest mix of owned and metered seats.",
  priceUnsaved: "This price is not saved, so the renewal table does not use it.",
  savePrice: "Save the price…",
  meteredHasNoPrice: "This server is metered. Nobody owns its seats, so they have no yearly price.",
  meteredStandsIn: (added: string, breakEven: string): string =>
    `Metered seats would stand in, for ${added} more a year. That pays only if a seat costs over ${breakEven} a year.`,
  yearlyCost: "Cost a year",
  saves: (seats: number, amount: string): string =>
    `Owning ${seatCount(seats)} meets the target and saves ${amount} a year.`,
  costsMore: (seats: number, amount: string): string =>
    `Meeting the target takes ${seatCount(seats)} and ${amount} more a year.`,
  cheapestAlready: "What you own today is the cheapest way to meet the target.",
  mixes: { today: "Today", fewest: "Fewest seats", cheapest: "Cheapest" },
  mixRows: { seats: "Seats", owned: "Owned", metered: "Metered", total: "A year" },
  meteredHelp:
    "Metered use is this history's, under today's rules, stretched to a year. See “Which rules?” first: a rule may cut it.",
};

const ja: typeof en = {
  ...common.ja,
  target: "目標",
  targetWords: ["目標: ジョブの", "が", "以内に開始し、デスクトップの", "がシートを得られる"],
  targetFields: { percentile: "ジョブの割合", waitMs: "待ち時間の上限", desktopPercentile: "デスクトップの割合" },
  sizing: "シート数を変えて再生しています",

  server: "シート数を見直すサーバー",
  seatCount: (seats) => `${seats.toLocaleString("ja")} シート`,
  keepAll: (seats) => `現在の ${seats} シートを維持してください。`,
  letGo: "目標を決めると、必要なシート数を計算します。",
  withSeats: (seats, outcome, today) => `${seats} シートあれば、${outcome}。現在は ${today} シートです。`,
  withAboutSeats: (seats, outcome, today) => `約 ${seats} シートあれば、${outcome}。現在は ${today} シートです。`,
  beyondCurve: "これまでに試した数より多くのシートが必要です。",
  besideOthers: (server, seats) =>
    `${server} のシート数です。プールのほかのサーバーの ${seats.toLocaleString("ja")} シートはそのままとします。`,
  curve: "シート数と待ち時間",
  seatsAxis: "シート数",
  waitAxis: (percentile) => `ジョブの ${percentile}% が開始するまでの待ち時間`,
  todayMark: (seats) => `現在 ${seats}`,
  targetMark: (wait) => `目標 ${wait}`,
  neverServed: "開始できません",
  noSeatCurve: "シート数と空きがない割合",
  noSeatAxis: { desktops: "空きがないデスクトップのチェックアウト", jobs: "すぐにシートを得られないジョブ" },
  seatless: (seats, users) =>
    users === 0
      ? `${seats} シートなら、すべてのデスクトップがシートを得られました。`
      : `${seats} シートでは、${users.toLocaleString("ja")} 人がデスクトップでシートを得られないことがありました。`,
  times: "空きがなかった回数",

  price: "1 シートの年額",
  priceHelp: "節約額と、保有シートと従量課金の最も安い組み合わせを求めます。",
  priceUnsaved: "この金額は保存されていないため、更新計画表には反映されません。",
  savePrice: "金額を保存…",
  meteredHasNoPrice: "このサーバーは従量課金です。保有するシートではないため、年額はありません。",
  meteredStandsIn: (added, breakEven) =>
    `不足分は従量課金で補うため、年間 ${added} 増えます。1 シートの年額が ${breakEven} を超える場合にだけ得になります。`,
  yearlyCost: "年間費用",
  saves: (seats, amount) => `${seats} シートを保有すれば、目標を満たしたうえで年間 ${amount} を節約できます。`,
  costsMore: (seats, amount) => `目標を満たすには ${seats} シートが必要で、年間 ${amount} の増額になります。`,
  cheapestAlready: "現在の保有数が、目標を満たす最も安い構成です。",
  mixes: { today: "現在", fewest: "最少", cheapest: "最安" },
  mixRows: { seats: "シート数", owned: "保有", metered: "従量課金", total: "年間合計" },
  meteredHelp:
    "従量課金は、現在のルールでのこの履歴の金額を 1 年分に換算したものです。ルールで減らせる場合があるため、先に「効果のあるルール」を確認してください。",
};

export const messages = { en, ja };
