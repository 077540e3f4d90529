const seatCount = (seats: number): string => `${seats.toLocaleString("en")} seat${seats === 1 ? "" : "s"}`;

const en = {
  target: "Target",
  /** Around the share and the wait. */
  targetWords: ["Target:", "of jobs start within", ""],
  targetShare: "Share of jobs",
  targetWait: "Longest wait",
  ranking: "Sizing every pool",
  sizing: "Replaying with other numbers of seats",
  noPools: "None of these jobs asks for a pool that is on the Servers page.",

  server: "Server to size",
  seatCount,
  outcome: (percentile: number, wait: string | undefined): string =>
    `${percentile}% of jobs start ${wait ? `within ${wait}` : "at once"}`,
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

  price: "Yearly price of a seat",
  priceHelp: "Gives the saving, and the cheapest mix of owned and metered seats.",
  priceAboveZero: "Enter a price above 0.",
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

  allPools: "All pools",
  allPoolsHelp: "From the worst shortage to the largest surplus. Each pool is sized with the others as they are.",
  pool: "Pool",
  verdict: "Seats",
  have: "You have",
  need: "You need",
  waitToday: (percentile: number): string => `Today ${percentile}% start within`,
  addedMetered: "Added metered cost a year",
  expires: "Expires",
  short: (seats: number): string => `${seats.toLocaleString("en")} short`,
  spare: (seats: number): string => `${seats.toLocaleString("en")} to spare`,
  replaceable: (seats: number): string => `${seats.toLocaleString("en")} could be metered`,
  justRight: "Just enough",
  seatsWontHelp: "Seats will not help",
  unasked: "No job asked for it",
};

const ja: typeof en = {
  target: "目標",
  targetWords: ["目標: ジョブの", "が", "以内に開始"],
  targetShare: "ジョブの割合",
  targetWait: "待ち時間の上限",
  ranking: "すべてのプールの必要数を計算しています",
  sizing: "シート数を変えて再生しています",
  noPools: "これらのジョブが要求するプールは、サーバーページに登録されていません。",

  server: "シート数を見直すサーバー",
  seatCount: (seats) => `${seats.toLocaleString("ja")} シート`,
  outcome: (percentile, wait) => `ジョブの ${percentile}% が${wait ? ` ${wait}以内に` : "待たずに"}開始します`,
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

  price: "1 シートの年額",
  priceHelp: "節約額と、保有シートと従量課金の最も安い組み合わせを求めます。",
  priceAboveZero: "0 より大きい金額を入力してください。",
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

  allPools: "すべてのプール",
  allPoolsHelp: "不足の大きい順から余剰の大きい順に並べています。ほかのプールは現状のままとして計算しています。",
  pool: "プール",
  verdict: "過不足",
  have: "現在",
  need: "必要数",
  waitToday: (percentile) => `現在の待ち時間（${percentile}%）`,
  addedMetered: "従量課金の年間増減",
  expires: "有効期限",
  short: (seats) => `${seats.toLocaleString("ja")} 不足`,
  spare: (seats) => `${seats.toLocaleString("ja")} 余剰`,
  replaceable: (seats) => `${seats.toLocaleString("ja")} は従量課金で代替可`,
  justRight: "過不足なし",
  seatsWontHelp: "シートでは解決しません",
  unasked: "要求がありません",
};

export const messages = { en, ja };
