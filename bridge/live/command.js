// `/gatescope`: this session's summary, and what only the person may ask for. No model is called.
import { asReview } from '../faults.js'
import { flushLogs } from '../host.js'
import { MESSAGES } from '../messages.js'

/** @import { Core } from '../core.js' */
/** @import { Host, SlashCommand } from '../host.js' */
/** @import { Language } from '../messages.js' */
/** @import { Watches } from './watch.js' */

/**
 * @param {Host} host
 * @param {Core} core
 * @param {Watches} watches
 * @param {Language} language
 * @returns {(language: Language) => void} offers it in another language instead
 */
export function offerCommand(host, core, watches, language) {
  /** @type {(() => void) | undefined} */
  let offerAgain
  host.inject(['commands'], ({ commands }) => {
    let withdraw = commands.register(command(host, core, watches, language))
    offerAgain = () => {
      withdraw()
      withdraw = commands.register(command(host, core, watches, language))
    }
  })
  return (wanted) => {
    if (wanted === language) return
    language = wanted
    offerAgain?.()
  }
}

/** @type {(host: Host, core: Core, watches: Watches, language: Language) => SlashCommand} */
function command(host, core, watches, language) {
  const { description, usage } = MESSAGES[language].command
  return {
    name: 'gatescope',
    description,
    input: { hint: '[all | release TASK]' },
    async handler({ agent: { session }, rawInput }) {
      const [word, ...rest] = rawInput.trim().split(/\s+/)
      const { feed } = watches.of(session)
      try {
        if (/^(all)?$/i.test(word) && !rest.length) {
          await flushLogs(host, session)
          return outcomeOf(await feed.ask('session_verdicts', { everything: Boolean(word) }, language))
        }
        if (/^release$/i.test(word) && rest.length < 2) {
          const context = { ...feed.context, language }
          return outcomeOf(await core.call('release', { arguments: { task_id: rest[0] }, context }))
        }
        return { kind: 'error', text: usage }
      } catch (error) {
        return { kind: 'error', text: asReview(error, language).text }
      }
    },
  }
}

/** @param {import('../connection.js').Answer} answer */
const outcomeOf = ({ value, text }) => ({ kind: value.refused ? 'error' : 'success', text })
