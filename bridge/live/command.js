// `/gatescope`: this session's summary, and what only the person may ask for.
import { asReview } from '../faults.js'
import { describeSession, flushLogs, notice } from '../host.js'
import { MESSAGES } from '../messages.js'

/** @import { Agent, Host, SlashCommand } from '../host.js' */
/** @import { Language } from '../messages.js' */
/**
 * @typedef {object} Subcommand
 * @property {number} mostWords how many may follow its name
 * @property {(agent: Agent, words: string[], language: Language) => Promise<import('../connection.js').Answer>} run
 */

/**
 * @param {Host} host
 * @param {import('../core.js').Core} core
 * @param {import('./watch.js').Watches} watches
 * @param {import('../config.js').Config} config
 * @param {(name: string) => void} offerTool
 * @returns {Map<string, Subcommand>}
 */
export function subcommands(host, core, watches, { toolPrefix }, offerTool) {
  /** @type {(method: string, args: object, agent: Agent, language: Language) => ReturnType<Subcommand['run']>} */
  const call = (method, args, { session }, language) =>
    core.call(method, { arguments: args, context: { ...describeSession(host, session), language } })

  /** @type {(everything: boolean) => Subcommand['run']} */
  const summary = (everything) => async ({ session }, _words, language) => {
    await flushLogs(host, session)
    return watches.of(session).feed.ask('session_verdicts', { everything }, language)
  }

  /** @type {Subcommand['run']} */
  async function setUp(agent, _words, language) {
    const answer = await call('begin_setup', { tool_prefix: toolPrefix }, agent, language)
    if (answer.value.brief) {
      offerTool('propose_rules')
      agent.followup(notice(agent.session, answer.value.brief))
    }
    return answer
  }

  /** @type {Record<string, Subcommand>} */
  const byName = {
    '': { mostWords: 0, run: summary(false) },
    all: { mostWords: 0, run: summary(true) },
    setup: { mostWords: 0, run: setUp },
    approve: { mostWords: Infinity, run: (agent, ids, language) => call('approve_rules', { ids }, agent, language) },
    release: { mostWords: 1, run: (agent, [task_id], language) => call('release', { task_id }, agent, language) },
  }
  return new Map(Object.entries(byName))
}

/**
 * @param {Host} host
 * @param {Map<string, Subcommand>} known
 * @param {Language} language
 * @returns {(language: Language) => void} offers it in another language instead
 */
export function offerCommand(host, known, language) {
  /** @type {(() => void) | undefined} */
  let offerAgain
  host.inject(['commands'], ({ commands }) => {
    let withdraw = commands.register(command(known, language))
    offerAgain = () => {
      withdraw()
      withdraw = commands.register(command(known, language))
    }
  })
  return (wanted) => {
    if (wanted === language) return
    language = wanted
    offerAgain?.()
  }
}

/** @type {(known: Map<string, Subcommand>, language: Language) => SlashCommand} */
function command(known, language) {
  const { description, usage } = MESSAGES[language].command
  return {
    name: 'gatescope',
    description,
    input: { hint: `[${[...known.keys()].filter(Boolean).join(' | ')}]` },
    async handler({ agent, rawInput }) {
      const [name, ...words] = rawInput.trim().split(/\s+/)
      const subcommand = known.get(name.toLowerCase())
      if (!subcommand || words.length > subcommand.mostWords) return { kind: 'error', text: usage }
      return subcommand.run(agent, words, language).then(
        ({ value, text }) => ({ kind: value.refused ? 'error' : 'success', text }),
        (error) => ({ kind: 'error', text: asReview(error, language).text }),
      )
    },
  }
}
