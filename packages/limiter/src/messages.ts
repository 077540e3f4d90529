const count = (value: number): string => value.toLocaleString("en");

const ENGLISH_NOUNS = {
  QUERY: ["query", "queries"],
  SUBMISSION: ["submission", "submissions"],
  OTHER: ["other request", "other requests"],
} as const;
const JAPANESE_NOUNS = { QUERY: "クエリ", SUBMISSION: "ジョブ投入", OTHER: "その他のリクエスト" } as const;

type Category = keyof typeof ENGLISH_NOUNS;

const en = {
  paced: (category: Category, nominal: number, throttle: number, max: number): string => {
    const [one, many] = ENGLISH_NOUNS[category];
    const first = nominal === 1 ? `${one} starts` : `${count(nominal)} ${many} start`;
    return `The first ${first} at once, then one every ${count(throttle)} ms, up to ${count(max)}.`;
  },
  unpaced: (category: Category, max: number): string => {
    const [one, many] = ENGLISH_NOUNS[category];
    const first = max === 1 ? `One ${one} runs at a time` : `Up to ${count(max)} ${many} start at once`;
    return `${first}; any more are refused.`;
  },
  share: (daemons: number, nominal: number, throttle: number, max: number): string =>
    `Each of the ${daemons} daemons starts ${count(nominal)} at once, then one every ${count(throttle)} ms; the maximum of ${count(max)} is for them all.`,
  at: (line: number, column: number, message: string): string => `Line ${line}, column ${column}: ${message}`,
  nominalAboveMax: (category: string, nominal: number, max: number): string =>
    `${category} has nominal=${nominal}, which is above its max of ${max}. Lower nominal or raise max.`,
  aboveConcurrent: (category: string, attribute: string, value: number, limit: number): string =>
    `${category} has ${attribute}=${value}, which is above MAX_CONCURRENT_QUERY (${limit}).`,
  unknownCategory: (name: string): string => `"${name}" is not a category. Use QUERY, SUBMISSION or OTHER.`,
  unknownAttribute: (name: string): string => `"${name}" is not an attribute. Use max, nominal or throttle.`,
  repeated: (name: string): string => `${name} is given twice. Keep one.`,
  badValue: (name: string, value: string, largest: number): string =>
    `${name} must be a whole number from 1 to ${largest}${value === "" ? "" : `, not "${value}"`}.`,
  expected: (wanted: string, after: string): string => `Expected "${wanted}" after ${after}.`,
  unexpected: (text: string): string => `"${text}" does not belong here.`,
  unclosedBracket: (category: string): string => `The bracket after ${category} is never closed. Add "]".`,
  unclosedQuote: "This quote is never closed. To continue on the next line, end this one with a backslash.",
  misspeltSetting: (name: string): string => `"${name}" looks like PROXYD_POLICIES, but LSF would not read it as that.`,
  outsideSection: (name: string): string => `${name} must stand between Begin Parameters and End Parameters.`,
  notText: "This is not plain text: it holds NUL bytes. Save the file as UTF-8 or ASCII.",
  tooLong: (limit: number): string => `The text is longer than ${count(limit)} characters.`,
  tooManyTries: (limit: number): string =>
    `The requests and their retries come to more than ${count(limit)} tries. Lower retries or send fewer requests.`,
};

const ja: typeof en = {
  paced: (category, nominal, throttle, max) =>
    `${JAPANESE_NOUNS[category]}は最初の ${count(nominal)} 件をすぐに開始し、その後は ${count(throttle)} ms ごとに 1 件ずつ、最大 ${count(max)} 件まで開始します。`,
  unpaced: (category, max) =>
    `${JAPANESE_NOUNS[category]}は最大 ${count(max)} 件まですぐに開始し、それを超える分は拒否します。`,
  share: (daemons, nominal, throttle, max) =>
    `${daemons} 台のデーモンがそれぞれ ${count(nominal)} 件をすぐに開始し、その後は ${count(throttle)} ms ごとに 1 件ずつ開始します。最大 ${count(max)} 件は全体での上限です。`,
  at: (line, column, message) => `${line} 行 ${column} 列: ${message}`,
  nominalAboveMax: (category, nominal, max) =>
    `${category} の nominal=${nominal} が max (${max}) を超えています。nominal を下げるか max を上げてください。`,
  aboveConcurrent: (category, attribute, value, limit) =>
    `${category} の ${attribute}=${value} が MAX_CONCURRENT_QUERY (${limit}) を超えています。`,
  unknownCategory: (name) =>
    `「${name}」というカテゴリはありません。QUERY、SUBMISSION、OTHER のいずれかにしてください。`,
  unknownAttribute: (name) => `「${name}」という属性はありません。max、nominal、throttle のいずれかにしてください。`,
  repeated: (name) => `${name} が 2 回指定されています。1 つにしてください。`,
  badValue: (name, value, largest) =>
    `${name} には 1 から ${largest} までの整数を指定してください${value === "" ? "" : `(「${value}」は使えません)`}。`,
  expected: (wanted, after) => `${after} の後に「${wanted}」が必要です。`,
  unexpected: (text) => `ここに「${text}」は書けません。`,
  unclosedBracket: (category) => `${category} の角かっこが閉じられていません。「]」を追加してください。`,
  unclosedQuote: "引用符が閉じられていません。次の行に続ける場合は、行末にバックスラッシュを付けてください。",
  misspeltSetting: (name) => `「${name}」は PROXYD_POLICIES の誤記のようです。このままでは LSF に読み込まれません。`,
  outsideSection: (name) => `${name} は Begin Parameters と End Parameters の間に書いてください。`,
  notText: "NUL バイトが含まれており、テキストとして読めません。UTF-8 か ASCII で保存してください。",
  tooLong: (limit) => `テキストが ${count(limit)} 文字を超えています。`,
  tooManyTries: (limit) =>
    `リクエストと再試行の合計が ${count(limit)} 回を超えます。再試行回数かリクエスト数を減らしてください。`,
};

export type Words = typeof en;
export const messages = { en, ja };
