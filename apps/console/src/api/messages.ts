const en = {
  unreachable: "The server could not be reached. Check your connection and try again.",
  unexpected: (status: number): string => `The server answered with status ${status}.`,
};

const ja: typeof en = {
  unreachable: "サーバーに接続できません。接続を確認して、もう一度お試しください。",
  unexpected: (status) => `サーバーがステータス ${status} を返しました。`,
};

export const messages = { en, ja };
