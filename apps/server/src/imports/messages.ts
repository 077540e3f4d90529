const en = {
  answerTooLarge: "The import would be too large to hold. Import a shorter period.",
  interrupted: "The import was stopped before it had finished. Nothing was changed.",
};

const ja: typeof en = {
  answerTooLarge: "インポート結果が大きすぎて保持できません。期間を短くしてください。",
  interrupted: "インポートは完了前に中断されました。変更はありません。",
};

export const messages = { en, ja };
