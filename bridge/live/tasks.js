// `completionMode: remind`: once a turn, names the tasks that are bound and not completed.
import { mainSession, notice } from '../host.js'
import { inEachLanguage, MESSAGES } from '../messages.js'
import { PATIENCE_MS } from './watch.js'

/**
 * @param {import('../host.js').Host} host
 * @param {import('../core.js').Core} core
 * @param {import('./watch.js').Watches} watches
 * @param {import('../config.js').Config} config
 */
export function remindOfTasks(host, core, watches, { toolPrefix, language }) {
  /** @type {WeakMap<import('../host.js').Session, number>} for each session that binds, its last reminded turn */
  const reminded = new WeakMap()

  host.on('tools/result', ({ name, agent }) => {
    const main = agent && name === `${toolPrefix}gate_bind` && mainSession(host, agent.session)
    if (main && !reminded.has(main)) reminded.set(main, -1)
  })

  host.on('agent/turn-stopping', async ({ agent, turn, signal }) => {
    const { session } = agent
    if ((reminded.get(session) ?? turn) === turn) return
    const question = { context: { session_id: session.id, language } }
    const answer = await core.call('open_tasks', question, AbortSignal.timeout(PATIENCE_MS)).catch(() => undefined)
    if (!answer?.text || signal.aborted) return
    reminded.set(session, turn)
    watches.of(session).record('sent_back', inEachLanguage((each) => [MESSAGES[each].guard.openTasks(answer.value.tasks)]))
    agent.steer(notice(session, answer.text))
  })
}
