// A call of one of Gatescope's tools, where DSH would show its text.
import { h, useWords } from './host.js'
import { badge } from './parts.js'
import { Proposals } from './proposals.js'
import { RunCard } from './run-card.js'
import { TaskCard } from './task-card.js'

/** @import { Json } from './host.js' */

/** @param {{block: Json, sessionId: string}} props */
export function ToolView({ block, sessionId }) {
  const [say, language] = useWords()
  const ticket = block.meta?.gatescope
  if (!block.isError && ticket?.version === 1) {
    const said = ticket.said?.[language] ?? block.meta // An older log has one language only.
    if (ticket.tool === 'propose_rules' && !said.verdict) return h(Proposals, { rules: said.rules })
    if (!ticket.state) return h(RunCard, { call: { ...ticket, said }, sessionId })
    return h(TaskCard, { task: { ...ticket, refusals: ticket.state === 'refused' ? said.reasons : [] }, sessionId })
  }
  // Still running, failed, or called from code by a DSH that logs no ticket.
  const error = block.isError && block.content?.map((/** @type {Json} */ part) => part.text).join(' ')
  const text = block.kind === 'tool-result' ? error || say('odd') : say('checking')
  return h('p', { className: 'gatescope gatescope-chips' }, badge('REVIEW'), text)
}
