import { countOf } from "@usher/engine";
import { digits, listed } from "../phrases.ts";

const en = {
  serverDown: (server: string, reason: string): string => `${server} is down, so its counts are unknown: ${reason}`,
  triadMemberDown: (host: string, reason: string): string => `The triad's member ${host} is down: ${reason}`,
  vendorDown: (vendor: string, server: string, reason: string): string =>
    `The vendor daemon ${vendor} on ${server} is down: ${reason}`,
  featureError: (feature: string, server: string, reason: string): string =>
    `${feature} on ${server} has no counts: ${reason}`,
  uncounted: (feature: string, server: string): string =>
    `${feature} on ${server} is uncounted: it has no seats to share, so it gets no pool.`,
  repeatedFeature: (feature: string, server: string): string =>
    `${feature} is listed more than once for ${server}. The last counts are used; they are not added up.`,
  unclearExpiry: (text: string): string =>
    `The expiry date “${text}” is left out: it cannot be read, or not in just one way. Write it as 2028-06-30.`,
  undatedReports: (manager: string): string =>
    `${manager} reports do not say when they were made, so saved ones make no history, and only the last gives counts. To record use, poll the server, or run “usher import --push” each minute.`,
  countsUnreadable: "the line with its counts is missing or cannot be read",
  untried: (manager: string): string =>
    `Usher's reader for ${manager} has not run against a server. Compare the counts with the report.`,
  badServer: "Give the server as host:port or port@host.",
  listedTwice: (feature: string): string => `${feature} is listed twice. Give each feature once, with its sums.`,
  drawsOnMissing: (feature: string, drawn: string): string =>
    `${feature} draws on ${drawn}, which has no seats in these files. It is left out unless the inventory has ${drawn}.`,
  severalSources: (feature: string, sources: string[]): string =>
    `${feature} has seats from several sources (${listed(sources, ", ")}), and the server chooses among them. Usher cannot follow that, so its jobs may take seats of a source that Usher counts as free. If they always use one, make its pool draw on that on the Servers page.`,
  unknownVendor: (feature: string): string => `The text does not tell which vendor ${feature} belongs to.`,
  unknownServer: "The text does not name its server. Include the top of the report, or give the server's address.",
  unknownPort: (host: string, port: number): string => `The text gives no port number for ${host}; ${port} is assumed.`,

  inactiveLicences: (feature: string, n: number): string =>
    `${feature}: left out ${countOf(n, "licence")} that expired or did not start yet.`,
  tooManyLicences: (limit: number): string => `One server has more than ${countOf(limit, "licence line")}.`,
  noValidLicence: (feature: string): string =>
    `${feature} has no licence that is valid today. Its seats are those that the lines state.`,
  missingFeature: (feature: string, server: string): string =>
    `The inventory has ${feature} on ${server}, but this import does not.`,
  olderReport: (server: string, at: string, known: string): string =>
    `The report of ${server} is from ${at.replace("T", " ")}, older than the inventory's counts from ${known.replace("T", " ")}.`,
  noServerLine: "The licence file has no SERVER or HOST line. Give the address of the server that serves it.",
  thisHost: "The licence file calls its server this_host. Give that server's address.",
  needsServers: (files: string[]): string =>
    `These files do not name their servers, and may be of different ones: ${listed(files, ", ")}. Give an address for each.`,
  supersededLine: (line: number, feature: string): string =>
    `Line ${line} is not counted: a later licence of ${feature} replaces it.`,
  secondFeatureLine: (line: number, feature: string): string =>
    `Line ${line} is not counted: a server uses only one FEATURE line of ${feature}.`,
  repeatedLine: (line: number, feature: string): string =>
    `Line ${line} is not counted: it repeats a licence of ${feature}.`,
  addOrReplace: (feature: string, server: string, has: number, licensed: number): string =>
    `${feature} has ${countOf(has, "seat")} on ${server}, and the file licenses ${licensed.toLocaleString("en")}. Say whether they add to those or replace them.`,
};

const ja: typeof en = {
  serverDown: (server, reason) => `${server} は停止しているため、シート数は不明です: ${reason}`,
  triadMemberDown: (host, reason) => `トライアドのメンバー ${host} が停止しています: ${reason}`,
  vendorDown: (vendor, server, reason) => `${server} のベンダーデーモン ${vendor} が停止しています: ${reason}`,
  featureError: (feature, server, reason) => `${server} の ${feature} のシート数を取得できません: ${reason}`,
  uncounted: (feature, server) => `${server} の ${feature} は数量無制限（uncounted）のため、プールは作成しません。`,
  repeatedFeature: (feature, server) =>
    `${server} の ${feature} が複数回記載されています。合計せず、最後の値を使います。`,
  unclearExpiry: (text) =>
    `有効期限「${text}」は読み取れないか、一通りに定まらないため除外しました。2028-06-30 の形式で書いてください。`,
  undatedReports: (manager) =>
    `${manager} のレポートには作成日時がないため、保存したものは履歴にならず、最後の 1 件の数だけを使います。使用状況を記録するには、サーバーをポーリングするか、「usher import --push」を毎分実行してください。`,
  countsUnreadable: "シート数の行がないか、読み取れません",
  untried: (manager) => `${manager} の読み取りは実サーバーでは未検証です。シート数をレポートと照合してください。`,
  badServer: "サーバーを host:port または port@host の形で指定してください。",
  listedTwice: (feature) => `${feature} が重複しています。フィーチャーごとに合計して 1 回だけ指定してください。`,
  drawsOnMissing: (feature, drawn) =>
    `${feature} は ${drawn} を消費しますが、これらのファイルにそのシートがありません。インベントリに ${drawn} がなければ除外します。`,
  severalSources: (feature, sources) =>
    `${feature} のシートには複数の供給元（${listed(sources, "、")}）があり、どれを使うかはサーバーが決めます。Usher はこれを追えないため、空きと数えた供給元のシートをジョブが使うことがあります。常に同じ供給元を使うなら、サーバーのページでそれを消費するよう設定してください。`,
  unknownVendor: (feature) => `${feature} のベンダーはテキストから判別できません。`,
  unknownServer: "サーバー名が記載されていません。レポートの先頭から含めるか、サーバーのアドレスを指定してください。",
  unknownPort: (host, port) => `${host} のポート番号が記載されていないため、${port} とみなします。`,

  inactiveLicences: (feature, n) => `${feature}: 期限切れか開始前のライセンス ${digits(n)} 件を除外しました。`,
  tooManyLicences: (limit) => `1 台のサーバーのライセンス行が ${digits(limit)} 件を超えています。`,
  noValidLicence: (feature) => `${feature} には本日有効なライセンスがありません。シート数は記載どおりの値です。`,
  missingFeature: (feature, server) =>
    `インベントリには ${server} の ${feature} がありますが、このインポートにはありません。`,
  olderReport: (server, at, known) =>
    `${server} のレポート（${at.replace("T", " ")}）は、インベントリの値（${known.replace("T", " ")}）より古いものです。`,
  noServerLine: "ライセンスファイルに SERVER 行も HOST 行もありません。提供するサーバーのアドレスを指定してください。",
  thisHost: "ライセンスファイルのサーバー名が this_host です。そのサーバーのアドレスを指定してください。",
  needsServers: (files) =>
    `次のファイルにはサーバー名がなく、別々のサーバーのものかもしれません: ${listed(files, "、")}。それぞれのアドレスを指定してください。`,
  supersededLine: (line, feature) => `${line} 行目は、${feature} の新しいライセンスに置き換えられるため数えません。`,
  secondFeatureLine: (line, feature) =>
    `${line} 行目は数えません。サーバーが使う ${feature} の FEATURE 行は 1 つだけです。`,
  repeatedLine: (line, feature) => `${line} 行目は、${feature} の同じライセンスの重複のため数えません。`,
  addOrReplace: (feature, server, has, licensed) =>
    `${server} の ${feature} は ${digits(has)} シートで、ファイルは ${digits(licensed)} シートです。追加か置き換えかを指定してください。`,
};

export const messages = { en, ja };
