// `completionMode: remind`: once a turn, names the tasks that are bound and not completed.
import { notice } from '../host.js'
import { PATIENCE_MS } from './watch.js'

/**
 * @param {import('../host.js').Host} host
 * @param {import('../core.js').Core} core
 * @param {import('../config.js').Config} config
 */
export function remindOfTasks(host, core, { toolPrefix, language }) {
  /** @type {WeakMap<import('../host.js').Session, number>} for each session that binds, its last reminded turn */
  const reminded = new WeakMap()

  host.on('tools/result', ({ name, agent }) => {
    if (agent && name === `${toolPrefix}gate_bind` && !reminded.has(agent.session)) reminded.set(agent.session, -1)
  })

  host.on('agent/turn-stopping', async ({ agent, turn, signal }) => {
    const { session } = agent
    if ((reminded.get(session) ?? turn) === turn) return
    const question = { context: { session_id: session.id, language } }
    const answer = await core.call('open_tasks', question, AbortSignal.timeout(PATIENCE_MS)).catch(() => undefined)
    if (!answer?.text || signal.aborted) return
    reminded.set(session, turn)
    agent.steer(notice(session, answer.text))
  })
}
