// Under a reply: the turn's verdict in one line, its runs and tasks, and what the guard did.
import { actRows } from './acts.js'
import { findingRows } from './findings.js'
import { h, React, useWords } from './host.js'
import { badge, card, fold, prose } from './parts.js'
import { Proposals } from './proposals.js'
import { RunCard, RunChip } from './run-card.js'
import { recheckAll } from './current-verdict.js'
import { TaskCard, TaskChip } from './task-card.js'
import { useTurn } from './turns.js'

/** @import { Json, Say } from './host.js' */

/** @type {(fault: Json, retry: () => void, say: Say) => object} */
function faultLine({ isInstalling, reasons, next_step }, retry, say) {
  const text = reasons ? `${reasons[0]} ${next_step}` : say(isInstalling ? 'installing' : 'lost')
  const again = !isInstalling && h('button', { type: 'button', onClick: retry }, say('recheck'))
  return h('div', { className: 'gatescope-line' }, badge('unjudged', 'none'), h('span', null, text), again)
}

/** @param {{turn: {turn: number}, sessionId: string}} props */
export function Tail({ turn: { turn }, sessionId }) {
  const [say] = useWords()
  const [view, retry] = useTurn(sessionId, turn)
  const [opened, open] = React.useState('')
  React.useEffect(() => void recheckAll(), [sessionId, turn]) // The turn may have changed what earlier ones checked.

  const { line, findings = [], advice = [], runs = [], tasks = [], proposals = [], acts = [], fault } = view ?? {}
  const toggle = (/** @type {string} */ key) => ({ isOpen: opened === key, onClick: () => open(opened === key ? '' : key) })
  /** @type {[Function, Function, Json][]} */
  const items = [
    ...runs.map((/** @type {Json} */ call) => [RunChip, RunCard, { call, sessionId }]),
    ...tasks.map((/** @type {Json} */ task) => [TaskChip, TaskCard, { task, sessionId }]),
  ]
  const chips = items.map(([Chip, , props], at) => h(Chip, { key: at, ...props, ...toggle(String(at)) }))
  const [, Card, props] = items[opened] ?? []
  if (!(line || fault || chips.length || proposals.length || acts.length)) return view ? h('i', { hidden: true, 'data-gatescope': 'nothing' }) : null

  const { isOpen, onClick } = toggle('line')
  return h(
    'div',
    { className: 'gatescope gatescope-tail', role: 'group', 'aria-label': 'Gatescope' },
    fault && faultLine(fault, retry, say),
    line &&
      h(
        'button',
        { type: 'button', className: 'gatescope-line', 'aria-expanded': isOpen, onClick },
        badge(line.verdict),
        h('span', null, ' ', prose(line.reason)),
        h('small', null, 'Gatescope'),
      ),
    line &&
      isOpen &&
      card(line.verdict, {}, findingRows(findings, say), fold('advice', say('advice', { count: advice.length }), findingRows(advice, say))),
    chips.length > 0 && h('div', { className: 'gatescope-chips' }, chips, !line && h('small', null, 'Gatescope')),
    Card && h(Card, { key: opened, ...props }),
    proposals.length > 0 && h(Proposals, { rules: proposals }),
    actRows(acts, say),
  )
}
