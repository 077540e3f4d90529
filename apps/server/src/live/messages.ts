import { countOf } from "@usher/engine";

const seats = (count: number): string => countOf(count, "seat");

const en = {
  denied: (pool: string, ruleId: string, reason: string | undefined): string =>
    `${pool} was denied by rule ${ruleId}${reason ? `: ${reason}` : "."}`,
  noCapacity: (pool: string, count: number, cause: string): string => `${pool} cannot give ${seats(count)}: ${cause}.`,
  unknownPool: (pool: string, meant: string | undefined): string =>
    `There is no pool ${pool}.${meant ? ` Did you mean ${meant}?` : ""}`,
  keyReused: "This Idempotency-Key already holds seats for a different request. Use a new key.",
  superseded: "A later attempt of this job holds the seats.",
  serverDown: (server: string): string =>
    `${server} is unhealthy, so the seats were released. Ask for admission again.`,
  requeued: (server: string): string =>
    `${server} is unhealthy, so the job is back in its place in the queue. Ask for admission again.`,
  stillWaiting: "The job is still waiting for its seats.",
  leftQueue: "The job was taken out of the queue.",
  waitNeedsName: "A call that waits needs a job or an Idempotency-Key, so that it can be known again.",
  paced: (ruleId: string): string => `Rule ${ruleId} paces starts in this pool.`,
  waitsFor: {
    next: "Its seats are free, and it is next.",
    scheduler: "Usher would admit it now. It waits for the scheduler.",
  },
  noAdmission: "No such admission holds seats. It was released or has expired.",
  deferred: (ruleId: string | undefined, seconds: number): string =>
    `Rule ${ruleId} paces starts in this pool. The seats are kept: ask again in ${seconds} s.`,
  stopping: "Usher is shutting down. The seats are kept: ask again.",
  addressUnknown: (host: string, ruleId: string): string =>
    `Rule ${ruleId} tests the network, and the address of ${host} could not be looked up.`,
  unknownVersion: "This instance does not have that list of waiting jobs. Send it again.",
  noDecision: "That decision is no longer kept.",
  featureNotListed: "The server's status report does not list this feature.",
  stalePoll: "The last poll is too old to trust.",
  markedUnhealthy: "The inventory marks this server as unhealthy.",
};

const ja: typeof en = {
  denied: (pool, ruleId, reason) => `${pool} はルール ${ruleId} により拒否されました${reason ? `: ${reason}` : "。"}`,
  noCapacity: (pool, count, cause) => `${pool} で ${count} シートを確保できません。${cause}。`,
  unknownPool: (pool, meant) => `プール ${pool} はありません。${meant ? `${meant} の誤りではありませんか。` : ""}`,
  keyReused: "この Idempotency-Key は別のリクエストのシートを保持しています。新しいキーを使ってください。",
  superseded: "このジョブのより新しい実行がシートを保持しています。",
  serverDown: (server) => `${server} が異常のため、シートを解放しました。もう一度許可を求めてください。`,
  requeued: (server) =>
    `${server} が異常のため、ジョブは待ち行列の元の位置に戻りました。もう一度許可を求めてください。`,
  stillWaiting: "ジョブはまだシートを待っています。",
  leftQueue: "ジョブは待ち行列から取り除かれました。",
  waitNeedsName: "待機する呼び出しには、再度識別できるように job または Idempotency-Key が必要です。",
  paced: (ruleId) => `ルール ${ruleId} がこのプールの開始ペースを制限しています。`,
  waitsFor: {
    next: "シートに空きがあり、次に許可されます。",
    scheduler: "Usher は今すぐ許可できます。スケジューラーを待っています。",
  },
  noAdmission: "該当する許可はありません。解放済みか、期限切れです。",
  deferred: (ruleId, seconds) =>
    `ルール ${ruleId} がこのプールの開始ペースを制限しています。シートは保持されます。${seconds} 秒後に再試行してください。`,
  stopping: "Usher は停止処理中です。シートは保持されます。再試行してください。",
  addressUnknown: (host, ruleId) =>
    `ルール ${ruleId} はネットワークを判定しますが、${host} のアドレスを解決できませんでした。`,
  unknownVersion: "このインスタンスにはその待機ジョブの一覧がありません。もう一度送信してください。",
  noDecision: "この判定の記録は残っていません。",
  featureNotListed: "サーバーのステータスレポートにこのフィーチャーがありません。",
  stalePoll: "最後のポーリングが古く、信頼できません。",
  markedUnhealthy: "インベントリでこのサーバーは異常とされています。",
};

export const messages = { en, ja };
