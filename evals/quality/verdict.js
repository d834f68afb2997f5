/** @typedef {{text: string, dollars: number, seconds: number}} Output */
/** @typedef {{task: string, inline: Output, elevated: Output}} Pair */

export const minimumPairs = 10

/** Student's t for a two-sided 95% interval, by its series in 1/freedom. From 9 degrees on it is off by under 0.001. */
function criticalT(/** @type {number} */ freedom) {
  return 1.959964 + 2.372271 / freedom + 2.822499 / freedom ** 2 + 2.55585 / freedom ** 3
}

const mean = (/** @type {number[]} */ values) => values.reduce((sum, value) => sum + value, 0) / values.length

/**
 * Elevation ships only if even the low end of its gain pays for its extra cost and wait.
 * @param {(Pair & {delta: number})[]} pairs `delta` is the elevated score less the inline one.
 * @param {{margin: number, perDollar: number, perMinute: number}} price In points of the score.
 */
export function verdict(pairs, {margin, perDollar, perMinute}) {
  if (pairs.length < minimumPairs) throw new Error(`${pairs.length} pairs are too few. It takes ${minimumPairs}.`)
  const delta = mean(pairs.map((pair) => pair.delta))
  const variance = (mean(pairs.map((pair) => (pair.delta - delta) ** 2)) * pairs.length) / (pairs.length - 1)
  const reach = criticalT(pairs.length - 1) * Math.sqrt(variance / pairs.length)
  const extra = (key) => Math.max(0, mean(pairs.map(({inline, elevated}) => elevated[key] - inline[key])))
  const needed = margin + perDollar * extra('dollars') + (perMinute * extra('seconds')) / 60
  return {pairs: pairs.length, delta, interval: [delta - reach, delta + reach], needed, ship: delta - reach > needed}
}
