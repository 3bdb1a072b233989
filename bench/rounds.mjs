export const roundCount = 9;

/**
 * A shared machine changes speed from second to second, so each round times both sides, and the round with the median
 * ratio is the one reported.
 * @template {Record<string, number>} Round
 * @param {Round[]} rounds @param {keyof Round} ours @param {keyof Round} baseline
 */
export function medianRound(rounds, ours, baseline) {
  const sorted = rounds.toSorted((a, b) => a[ours] / a[baseline] - b[ours] / b[baseline]);
  return sorted[sorted.length >> 1];
}
