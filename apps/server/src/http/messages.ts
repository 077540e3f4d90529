const en = {
  invalid: "The request has invalid content.",
  malformedJson: (cause: string): string => `The body is not valid JSON: ${cause}`,
  notUtf8: "its text is not UTF-8.",
  tooLarge: (megabytes: number): string => `The body is larger than this route's limit of ${megabytes} MB.`,
  tooManyValues: (most: number): string => `The body holds more than ${most.toLocaleString("en")} values.`,
  noRoom: "Too many large uploads are in hand. Try again shortly.",
  bodyCutShort: "The connection closed before the whole body arrived.",
  ifMatchRequired: "Send If-Match with the ETag that you read, so that nobody's change is overwritten.",
  nulCharacter: "Text cannot contain a NUL character.",
  notFound: (request: string): string => `Nothing answers ${request}. The routes are listed at /api/v1/openapi.json.`,
  storageFull: "The store's disk is full, so nothing was saved. Free some space, then try again.",
  storageUnavailable:
    "The database cannot be reached or written, so the request is not confirmed. Try again once it is back.",
  newerStore: "A newer Usher has upgraded the store. Upgrade this instance too.",
  shuttingDown: "The server is shutting down.",
  internal: "Something went wrong inside Usher. The server's log has the details.",
};

const ja: typeof en = {
  invalid: "リクエストの内容に誤りがあります。",
  malformedJson: (cause) => `本文が正しい JSON ではありません: ${cause}`,
  notUtf8: "文字コードが UTF-8 ではありません。",
  tooLarge: (megabytes) => `本文が上限の ${megabytes} MB を超えています。`,
  tooManyValues: (most) => `本文の値が上限の ${most.toLocaleString("ja")} 個を超えています。`,
  noRoom: "処理中の大きなアップロードが多すぎます。しばらくしてからもう一度お試しください。",
  bodyCutShort: "本文をすべて受信する前に接続が切れました。",
  ifMatchRequired: "他の人の変更を上書きしないよう、読み取った ETag を If-Match で送ってください。",
  nulCharacter: "テキストに NUL 文字は使えません。",
  notFound: (request) => `${request} は存在しません。ルートの一覧は /api/v1/openapi.json にあります。`,
  storageFull: "ディスクに空きがないため、保存されませんでした。空き容量を確保してから、もう一度お試しください。",
  storageUnavailable:
    "データベースに接続または書き込みができないため、処理は確定していません。復旧後にもう一度お試しください。",
  newerStore: "より新しい Usher がストアを更新しました。このインスタンスも更新してください。",
  shuttingDown: "サーバーを停止しています。",
  internal: "Usher の内部でエラーが発生しました。詳細はサーバーのログを確認してください。",
};

export const messages = { en, ja };
