// The answer to `/gatescope`: the session as it stands now, in the page's language.
import { actRows } from './acts.js'
import { findingRows } from './findings.js'
import { ask, h, React, useIsConnected, useWords } from './host.js'
import { badge, card, list, paragraph, row } from './parts.js'
import { TASK_TONES } from './task-card.js'

/** @import { Json, Say } from './host.js' */

/** @type {(title: string, content: object | null) => object | null} */
const section = (title, content) => content && h('div', null, h('h4', null, title), content)

/** @type {(summary: Json, say: Say) => unknown[]} */
function sections({ findings, unlisted, runs, tasks, acts, model }, say) {
  const runRows = runs.map((/** @type {Json} */ { verdict, label, tool, is_looser, reason }) =>
    row(badge(verdict, is_looser ? 'REVIEW' : verdict), h('b', null, label || say(tool)), is_looser && ` ${say('looser')}`, reason && paragraph(reason)),
  )
  const taskRows = tasks.map((/** @type {Json} */ { label, state, refusals }) =>
    row(badge(state, TASK_TONES[state]), h('b', null, label), ...refusals.map(paragraph)),
  )
  return [
    section(say('findings'), findingRows(findings, say, { withTurn: true })),
    unlisted > 0 && h('small', null, say('unlisted', { count: unlisted })),
    section(say('runs'), list(runRows)),
    section(say('tasks'), list(taskRows)),
    section(say('guard'), actRows(acts, say, { withTurn: true })),
    h('small', null, model),
  ]
}

/** @param {{node: Json, sessionId: string}} props */
export function Summary({ node: { args, outcome }, sessionId }) {
  const [say, language] = useWords()
  const isConnected = useIsConnected()
  const [answer, setAnswer] = React.useState()
  const [attempt, recheck] = React.useReducer((/** @type {number} */ count) => count + 1, 0)
  const input = String(args ?? '').trim().toLowerCase()
  const isSummary = outcome?.kind === 'success' && ['', 'all'].includes(input)

  React.useEffect(() => {
    if (!isSummary || !isConnected) return
    let isWanted = true
    ask({ ask: 'summary', sessionId, language, everything: input === 'all' })
      .catch(() => ({ reasons: [say('lost')] }))
      .then((value) => isWanted && setAnswer({ ...value, time: new Date() }))
    return () => void (isWanted = false)
  }, [sessionId, language, isSummary, isConnected, attempt])

  const summary = isSummary && answer?.headline ? answer : undefined
  const text = isSummary ? answer?.reasons?.[0] : outcome?.text
  return card(
    outcome?.kind === 'error' ? 'REVIEW' : 'none',
    { 'aria-busy': !summary && !text },
    h(
      'header',
      null,
      h('b', null, `/gatescope ${String(args ?? '').trim()}`),
      h('small', null, summary && say('asOf', { time: summary.time.toLocaleTimeString(language) })),
      isSummary && h('button', { type: 'button', onClick: recheck }, say('recheck')),
    ),
    h('p', { className: 'gatescope-text' }, summary?.headline ?? text ?? say('checking')),
    ...(summary ? sections(summary, say) : []),
  )
}
