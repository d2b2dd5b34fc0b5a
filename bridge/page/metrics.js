// A metric as a bar against its threshold.
import { h } from './host.js'

/** @import { Json, Say } from './host.js' */

/**
 * Four digits, or as many as it takes not to look equal to the threshold.
 * @type {(value: number | null, threshold: number | null) => string}
 */
function figure(value, threshold) {
  if (value === null) return '–'
  const short = Math.abs(value) < 1000 ? Number(value.toPrecision(4)) : Math.round(value)
  const misleads = threshold !== null && Math.sign(short - threshold) !== Math.sign(value - threshold)
  return String(misleads ? value : short)
}

/** @type {(result: Json, tone: string, say: Say) => object} */
export function metricBar(result, tone, say) {
  const { metric, input, group, aggregation, severity, operator, threshold, row_threshold, valid, total } = result
  const value = result.value ?? (aggregation === 'mean' ? result.mean : null) // A rule that one row decided has none.
  const known = [0, value ?? 0, threshold ?? 0]
  const [low, most] = [Math.min(...known), Math.max(...known)]
  const high = most <= 1 ? 1 : most * 1.2
  const place = (/** @type {number} */ number) => `${(100 * (number - low)) / (high - low)}%`
  const labels = Object.entries(group).map(([label, name]) => `${label}=${name}`)
  const facts = [...labels, say(aggregation), say('scored', { valid, total }), ...(severity === 'warn' ? [say('warn')] : [])]
  const sign = operator === 'lte' ? '≤' : '≥'
  const bounds = [
    threshold !== null && say('needs', { bound: `${sign} ${threshold}` }),
    row_threshold !== null && say('eachRow', { bound: `${sign} ${row_threshold}` }),
  ]
  return h(
    'div',
    { className: 'gatescope-metric', 'data-tone': tone },
    input ? `${input}: ${metric}` : metric,
    h('small', null, facts.join(' · ')),
    h('span', null, h('b', null, figure(value, threshold)), ' ', h('small', null, bounds.filter(Boolean).join(' · '))),
    h(
      'div',
      { className: 'gatescope-bar', 'aria-hidden': true },
      value !== null && h('i', { style: { width: place(value) } }),
      threshold !== null && h('b', { style: { left: place(threshold) } }),
    ),
  )
}
