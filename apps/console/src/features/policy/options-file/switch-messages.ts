// Apart from the rest, since the editor loads these at once.
const en = {
  label: "Also at the licence server",
  hint: "Binds desktops too, once the options file is written.",
};

const ja: typeof en = {
  label: "ライセンスサーバーにも適用",
  hint: "オプションファイルを書き出すと、デスクトップにも適用されます。",
};

export const messages = { en, ja };
