// The live guard: asks the core before each tool call and before a turn stops, and relays what it says.
import { notice } from '../host.js'
import { inEachLanguage, MESSAGES } from '../messages.js'

/** @import { Decision, Execution, Host, Session } from '../host.js' */
/** @import { Act } from './feed.js' */
/** @import { Watch } from './watch.js' */

export const SET_UP_PATIENCE_MS = 120_000
/** DSH's tools that touch nothing outside the chat. */
const HARMLESS_TOOLS = ['ask_user_question', 'get_goal', 'todo_write']

/**
 * A hook that throws would fail the call or the turn. `Watch.ask` never does.
 * @param {Host} host
 * @param {import('../core.js').Core} core
 * @param {import('./watch.js').Watches} watches
 * @param {import('../config.js').Config} config
 * @param {() => import('../messages.js').Language} pageLanguage
 */
export function guard(host, core, watches, { guard: mode, sendBackOn, language }, pageLanguage) {
  const enforce = mode === 'enforce'
  /** @type {WeakMap<Execution, object>} */
  const reminders = new WeakMap()

  /** @type {(watch: Watch, method: string, args: object) => Promise<{text: string, record(kind: Act['kind']): void} | undefined>} */
  async function objection(watch, method, args) {
    const answer = await watch.ask(method, args)
    if (!answer) return undefined
    const { value, text, values } = answer
    if (value.warning) watch.warn('partly_guarded', inEachLanguage((each) => [values[each].warning]))
    if (value.unheeded) watch.print(value.unheeded)
    if (!text) return undefined
    return { text, record: (kind) => watch.record(kind, inEachLanguage((each) => values[each].grounds), value.call) }
  }

  /** @type {(watch: Watch, call: Execution) => Promise<boolean>} whether set-up is still unfinished after the wait */
  async function waitsInVain(watch, { signal }) {
    if (!enforce || core.hasAnswered || (watch.feed.isBehind && !core.isUnfinished)) return false
    return !(await watch.catchUp(SET_UP_PATIENCE_MS, signal)) && core.isUnfinished
  }

  host.on('tools/pre-execute', async (call, next) => {
    const session = call.agent?.session
    if (!session || (!core.hasAnswered && HARMLESS_TOOLS.includes(String(call.name)))) return next()
    const watch = watches.of(session)
    watch.feed.note(session)
    if (await waitsInVain(watch, call)) {
      watch.record('held', inEachLanguage((each) => [watch.why(each)]), call.name)
      const reason = inEachLanguage((each) => MESSAGES[each].guard.held(watch.why(each)))
      watch.print(reason[language])
      reminders.set(call, notice(session, reason[language])) // DSH's own refusal does not give the reason.
      return leftToThePerson(await next(), reason[pageLanguage()])
    }

    const question = { thread: session.id, tool: call.name, arguments: call.arguments, enforce }
    const found =
      (await objection(watch, 'guard_before', question)) ??
      (completesGoal(call) ? await objection(watch, 'guard_goal', { enforce }) : undefined)
    found?.record(enforce ? 'denied' : 'reminded')
    if (found && enforce) return { kind: 'deny', reason: found.text }
    if (found) reminders.set(call, notice(session, found.text))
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
    const found = await objection(watch, 'guard_stop', { on_review: sendBackOn === 'review' })
    if (!found || signal.aborted) return
    found.record('sent_back')
    agent.steer(notice(agent.session, found.text))
  })
}

/** @type {(call: Execution) => boolean} */
const completesGoal = (call) => call.name === 'update_goal' && Object(call.arguments).action === 'complete'

/** @type {(decision: Decision, reason: string) => Decision} The web chat asks for approval, and a headless run refuses. */
const leftToThePerson = (decision, reason) => (decision.kind === 'allow' ? { kind: 'ask', reason } : decision)
