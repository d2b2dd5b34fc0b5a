// `/gatescope`: this session's verdicts, for the person. No model is called.
import { asReview } from '../faults.js'
import { familyOf, flushLogs } from '../host.js'
import { MESSAGES } from '../messages.js'
import { Refusal } from './feed.js'

/**
 * @param {import('../host.js').Host} host
 * @param {import('./watch.js').Watches} watches
 * @param {import('../messages.js').Language} language
 * @returns {import('../host.js').SlashCommand}
 */
export function verdictsCommand(host, watches, language) {
  const { description, usage } = MESSAGES[language].command
  return {
    name: 'gatescope',
    description,
    input: { hint: '[all]' },
    async handler({ agent: { session }, rawInput }) {
      const input = rawInput.trim().toLowerCase()
      if (input && input !== 'all') return { kind: 'error', text: usage }
      try {
        await flushLogs(host, session)
        const { feed } = watches.of(session)
        for (const each of familyOf(host, session)) feed.note(each)
        const { text } = await feed.ask('session_verdicts', { everything: input === 'all' })
        return { kind: 'success', text }
      } catch (error) {
        return { kind: 'error', text: error instanceof Refusal ? error.message : asReview(error, language).text }
      }
    },
  }
}
