const en = {
  peak: "Peak",
  hint: "Drag to zoom; arrow keys read values",
  resetZoom: "Reset zoom",
};

const ja: typeof en = {
  peak: "ピーク",
  hint: "ドラッグで拡大、矢印キーで値を表示",
  resetZoom: "拡大を解除",
};

export const messages = { en, ja };
