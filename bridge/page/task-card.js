// A task as the agent left it: open, refused or complete.
import { h, useWords } from './host.js'
import { badge, card, list, paragraph, row } from './parts.js'
import { useCurrentVerdict } from './current-verdict.js'

/** @import { Json } from './host.js' */
/** @typedef {{label: string, state: string, refusals: string[], question: Json}} Task */

/** @type {Json} */
export const TASK_TONES = { open: 'REVIEW', refused: 'FAIL', complete: 'PASS' }

/** @type {(task: Task, sessionId: string) => {now: Json, ref: object, tone: string, hasLapsed: boolean}} */
function useTask({ state, question }, sessionId) {
  const { now, ref } = useCurrentVerdict(question, sessionId)
  const isUnconfirmed = state === 'complete' && question.run_ids.length > 0 && now.verdict !== 'PASS'
  return { now, ref, tone: isUnconfirmed ? 'REVIEW' : TASK_TONES[state], hasLapsed: isUnconfirmed && !now.doubt && now.runs?.length > 0 }
}

/** @param {{task: Task, sessionId: string}} props */
export function TaskCard({ task, sessionId }) {
  const [say] = useWords()
  const { now, ref, tone, hasLapsed } = useTask(task, sessionId)
  const rows = (now.doubt ? [] : (now.runs ?? [])).map((/** @type {Json} */ run) =>
    row(badge(run.verdict), run.file_name || say('session_audit'), run.verdict !== 'PASS' && h('p', null, h('small', null, run.reasons[0]))),
  )
  return card(
    tone,
    { ref, 'aria-busy': task.question.run_ids.length > 0 && now.doubt === 'checking' },
    h('header', null, h('span', { role: 'status' }, badge(task.state, tone)), h('b', null, say('task', task))),
    h('p', null, say(hasLapsed ? 'taskLapsed' : `${task.state}Means`)),
    ...task.refusals.map(paragraph),
    rows.length > 0 && h('small', null, say('boundRuns')),
    list(rows),
  )
}

/** @param {{task: Task, sessionId: string, isOpen: boolean, onClick(): void}} props */
export function TaskChip({ task, sessionId, isOpen, onClick }) {
  const [say] = useWords()
  const { ref, tone, hasLapsed } = useTask(task, sessionId)
  const props = { ref, type: 'button', onClick, title: task.refusals[0], 'aria-expanded': isOpen }
  return h('button', props, badge(task.state, tone), ` ${say('task', task)}`, hasLapsed && h('small', null, ` ${say('lapsed')}`))
}
