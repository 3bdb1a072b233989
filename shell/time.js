// A fight's time, as the page's own dialogs show it.

export const ticksPerSecond = 60;

/** @param {number} tick */
export function timeText(tick) {
  const tenths = Math.floor((tick * 10) / ticksPerSecond);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
