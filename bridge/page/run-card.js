// The card of a check, a replay, a batch or an audit.
import { h, useWords } from './host.js'
import { metricBar } from './metrics.js'
import { badge, card, facts, fold, list, paragraph, prose, row } from './parts.js'
import { recheckAll, useCurrentVerdict } from './current-verdict.js'

/** @import { Json, Say } from './host.js' */
/** @typedef {{tool: string, label: string, question: Json, said: Json}} Call a ticket, in the page's language */

const MOST_REASONS = 3

/** @type {(call: Call, sessionId: string) => {now: Json, ref: object, isLooser: boolean, tone: string}} */
export function useRun({ question, said }, sessionId) {
  const { now: asked, ref } = useCurrentVerdict(question, sessionId)
  // Without a receipt there is nothing to ask about, and it was no PASS.
  const unrecorded = { reasons: [], ...said, verdict: said.verdict === 'FAIL' ? 'FAIL' : 'REVIEW' }
  /** @type {Json} */
  const now = question.run_ids.length ? asked : unrecorded
  const isLooser = now.verdict === 'PASS' && now.runs.some((/** @type {Json} */ run) => run.loosened.length)
  return { now, ref, isLooser, tone: isLooser ? 'REVIEW' : now.verdict }
}

/** @type {(run: Json, isCurrent: boolean, say: Say) => object[]} */
function runRows({ metrics, findings }, isCurrent, say) {
  const tone = (/** @type {Json} */ each) => (isCurrent ? each.verdict : 'none')
  const mark = (/** @type {Json} */ each) => badge(isCurrent ? each.verdict : '–', tone(each))
  return [
    ...metrics.map((/** @type {Json} */ metric) => row(mark(metric), metricBar(metric, tone(metric), say))),
    ...findings.map((/** @type {Json} */ finding) => {
      const notes = [say('turn', finding), ...(finding.severity === 'fail' ? [] : [say('warn')])]
      const heading = h('p', null, h('b', null, finding.title), ' ', h('small', null, notes.join(' · ')))
      const accepted = finding.accepted && h('p', null, h('small', null, say('accepted', finding.accepted)))
      return row(mark(finding), heading, paragraph(finding.reason), accepted)
    }),
  ]
}

/** @type {(said: Json, now: Json) => object[]} */
function batchRows({ items = [], unprocessed = [] }, { runs = [], doubt }) {
  const paths = [...items.map((/** @type {Json} */ item) => item.path), ...unprocessed].map((path) => path.split(/[\\/]/))
  const shared = paths[0]?.findIndex((/** @type {string} */ part, /** @type {number} */ at) => paths.some((path) => path[at] !== part))
  const names = paths.map((path) => path.slice(shared).join('/'))
  const pending = [...runs]
  return names.map((name, at) => {
    const { run_id, verdict = 'REVIEW', reason } = items[at] ?? {}
    const run = run_id ? pending.shift() : { verdict, reasons: [reason] }
    if (doubt || !run) return row(badge('–', 'none'), name)
    return row(badge(run.verdict), name, run.verdict !== 'PASS' && h('p', null, h('small', null, run.reasons[0])))
  })
}

/** @type {(run: Json, say: Say, language: string) => string[][]} */
function evidenceOf({ run_id, created_at, files, session, judges, reasons, changes, notes }, say, language) {
  if (!created_at) return []
  const packages = new Set(judges.map((/** @type {Json} */ judge) => judge.package))
  return [
    [say('run'), run_id],
    [say('checked'), new Date(created_at).toLocaleString(language)],
    ...Object.entries(files).map(([role, { path }]) => [role.split(':').map((part) => say(part)).join(' '), path]),
    ...(session ? [[say('session'), session.id], [say('model'), session.model_path || say('presets')]] : []),
    [say('judges'), [...packages].join(', ')],
    ...(changes.length || session ? [] : reasons).map((/** @type {string} */ reason) => [say('reason'), reason]),
    ...notes.map((/** @type {string} */ note) => [say('note'), note]),
  ]
}

/** @param {{call: Call, sessionId: string}} props */
export function RunCard({ call, sessionId }) {
  const [say, language] = useWords()
  const { now, ref, isLooser, tone } = useRun(call, sessionId)
  const runs = /** @type {Json[]} */ (now.runs ?? [])
  const run = call.tool === 'gate_batch' ? undefined : runs[0]
  const isCurrent = !now.doubt && (run?.freshness === 'FRESH' || run?.verdict === 'FAIL')
  const rows = call.tool === 'gate_batch' ? batchRows(call.said, now) : run ? runRows(run, isCurrent, say) : []
  // The rows of a current PASS, or of an audit that a rule decided, already give its reasons.
  const isTold = isCurrent && rows.length && (now.verdict === 'PASS' || (run.session && now.verdict === 'FAIL'))
  const reasons = isTold ? [] : now.reasons
  const loosened = isLooser ? [...new Set(runs.flatMap((each) => each.loosened))] : []
  const changes = runs.flatMap((each) => each.changes).map(({ subject, detail }) => [say(subject), detail])
  const was = !now.doubt && run?.historical_verdict
  return card(
    tone,
    { ref, 'aria-busy': now.doubt === 'checking' },
    h(
      'header',
      null,
      h('span', { role: 'status' }, badge(now.verdict, tone)),
      h('b', null, [say(call.tool), call.label].filter(Boolean).join(' · ')),
      was && was !== now.verdict && h('small', null, say('was', { verdict: say(was) })),
      h('small', null, now.time && say('asOf', { time: now.time.toLocaleTimeString(language) })),
      call.question.run_ids.length > 0 && h('button', { type: 'button', onClick: recheckAll }, say('recheck')),
    ),
    isLooser && h('div', { key: 'looser' }, h('b', null, say('looserThanBefore')), ...loosened.map(paragraph)),
    ...reasons.slice(0, MOST_REASONS).map(paragraph),
    reasons.length > MOST_REASONS && h('small', null, say('more', { count: reasons.length - MOST_REASONS })),
    run && !isCurrent && !now.doubt && rows.length > 0 && h('small', { key: 'then' }, say('then')),
    list(rows),
    now.next_step && h('p', { key: 'next' }, h('b', null, say('next')), prose(now.next_step)),
    fold('changes', say('changes', { count: changes.length }), facts(changes)),
    fold('evidence', say('evidence'), facts(runs.flatMap((each) => evidenceOf(each, say, language)))),
  )
}

/** @param {{call: Call, sessionId: string, isOpen: boolean, onClick(): void}} props */
export function RunChip({ call, sessionId, isOpen, onClick }) {
  const [say] = useWords()
  const { now, ref, isLooser, tone } = useRun(call, sessionId)
  const props = { ref, type: 'button', onClick, title: now.reasons[0], 'aria-expanded': isOpen }
  return h('button', props, badge(now.verdict, tone), ` ${call.label || say(call.tool)}`, isLooser && h('small', null, ` ${say('looser')}`))
}
