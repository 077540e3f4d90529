const en = {
  unreachable: "The server could not be reached. Check your connection and try again.",
  roles: { viewer: "Viewer", editor: "Editor", admin: "Admin", scheduler: "Scheduler" },
  roleIsNow: (role: string): string => `Your role is now ${role}.`,
  signedOut: "You are no longer signed in.",
  unexpected: (status: number): string => `The server answered with status ${status}.`,
};

const ja: typeof en = {
  unreachable: "サーバーに接続できません。接続を確認して、もう一度お試しください。",
  roles: { viewer: "閲覧者", editor: "編集者", admin: "管理者", scheduler: "スケジューラー" },
  roleIsNow: (role) => `あなたのロールは${role}になりました。`,
  signedOut: "サインアウトされています。",
  unexpected: (status) => `サーバーがステータス ${status} を返しました。`,
};

export const messages = { en, ja };
