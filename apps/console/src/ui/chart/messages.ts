import { common } from "../../i18n/common.ts";

const en = {
  ...common.en,
  hint: "Drag to zoom; arrow keys read values",
  resetZoom: "Reset zoom",
};

const ja: typeof en = {
  ...common.ja,
  hint: "ドラッグで拡大、矢印キーで値を表示",
  resetZoom: "拡大を解除",
};

export const messages = { en, ja };
