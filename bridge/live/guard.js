// The live guard: asks the core before each tool call and before a turn stops, and relays what it says.
import { notice } from '../host.js'

/** @import { Execution, Host, Session } from '../host.js' */

/**
 * A hook that throws would fail the call or the turn. `Watch.ask` never does.
 * @param {Host} host
 * @param {import('./watch.js').Watches} watches
 * @param {'remind' | 'enforce'} mode
 */
export function guard(host, watches, mode) {
  const enforce = mode === 'enforce'
  /** @type {WeakMap<Execution, object>} */
  const reminders = new WeakMap()

  /** @type {(session: Session, method: string, args: object) => Promise<string | undefined>} */
  async function objection(session, method, args) {
    const watch = watches.of(session)
    watch.feed.note(session)
    const { value, text } = (await watch.ask(method, args)) ?? {}
    if (value?.warning) watch.tellOnce('warning', String(value.warning))
    if (value?.unheeded) watch.tellOnce(`unheeded in ${watch.turn}`, String(value.unheeded))
    return text
  }

  host.on('tools/pre-execute', async (call, next) => {
    const session = call.agent?.session
    if (!session) return next()
    const question = { thread: session.id, tool: call.name, arguments: call.arguments, enforce }
    const reason = await objection(session, 'guard_before', question)
    if (reason && enforce) return { kind: 'deny', reason }
    if (reason) reminders.set(call, notice(session, reason))
    return next()
  })

  host.on('tools/post-execute', async (call, _result, next) => {
    const decision = await next()
    const reminder = reminders.get(call)
    return reminder ? { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), reminder] } : decision
  })

  host.on('agent/turn-stopping', async ({ agent, signal }) => {
    // A subagent reports to its parent, whose own claim is the one that counts.
    if (agent.session.header.origin === 'subagent') return
    const watch = watches.of(agent.session)
    const reason = await objection(agent.session, 'guard_stop', { returns: watch.returns })
    if (!reason || signal.aborted) return
    watch.returns++
    agent.steer(notice(agent.session, reason))
  })
}
