// What the guard did, or could not do.
import { h } from './host.js'
import { badge, list, paragraph, row } from './parts.js'

/** @import { Json, Say } from './host.js' */

/** @type {Json} */
const TONES = { denied: 'FAIL', unproven: 'FAIL', sent_back: 'none' }

/** @type {(acts: Json[], say: Say, options?: {withTurn?: boolean}) => object | null} */
export function actRows(acts, say, { withTurn } = {}) {
  return list(
    acts.map(({ kind, turn, call, grounds, count = 1 }) => {
      const notes = [withTurn && say('turn', { turn }), count > 1 && say('times', { count })].filter(Boolean).join(' · ')
      const untold = grounds.some((/** @type {string} */ ground) => ground.includes(`\`${call}\``)) ? '' : call
      const heading = (untold || notes) && h('p', null, untold && h('code', null, untold), ' ', h('small', null, notes))
      return row(badge(kind, TONES[kind] ?? 'REVIEW'), heading, ...grounds.map(paragraph))
    }),
  )
}
