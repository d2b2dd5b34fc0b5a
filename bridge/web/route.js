// The page's way back to the host. DSH's login guards it, and lets only the owner through.
import { asReview } from '../faults.js'
import { flushLogs } from '../host.js'
import { TICKETED_TOOLS } from '../ticket.js'
import { editableOf, saveSettings } from './settings.js'

/** @import { Language } from '../messages.js' */
/** @typedef {{sessionId: string, language: Language, signal: AbortSignal} & Record<string, any>} Asked */

/**
 * @param {import('../host.js').Host} host
 * @param {import('../core.js').Core} core
 * @param {import('../live/watch.js').Watches} watches
 * @param {import('../config.js').Config} config
 * @param {(language: Language) => void} onLanguage is told the language of the page that asked last
 */
export function serveQuestions(host, core, watches, config, onLanguage) {
  /** @type {Record<string, (asked: Asked) => Promise<object>>} */
  const answers = {
    async settings() {
      return { tools: TICKETED_TOOLS.map((name) => config.toolPrefix + name), config: editableOf(config) }
    },

    save: ({ change }) => saveSettings(host, Object(change)).then(
      (saved) => ({ config: saved }),
      (error) => ({ error: String(error.message) }),
    ),

    async turns({ sessionId, language, turns }) {
      const watch = await watches.find(sessionId)
      if (watch.sessionId !== sessionId) return { turns: [] } // A subagent's work shows under its parent's turn.
      if (core.isInstalling) return { isInstalling: true, acts: watch.unsavedActs(language) }
      return watch.feed.ask('chat_turns', { turns, line: config.verdictLine }, language).then(
        ({ value }) => value,
        (error) => ({ ...asReview(error, language), acts: watch.unsavedActs(language) }),
      )
    },

    async summary({ sessionId, language, everything }) {
      const { feed } = await watches.find(sessionId)
      await flushLogs(host, host.get('sessions')?.get(sessionId))
      return (await feed.ask('session_verdicts', { everything: Boolean(everything) }, language)).value
    },

    async card({ sessionId, language, question, signal }) {
      const { feed } = await watches.find(sessionId)
      await Promise.all([feed.ask('guard_follow'), flushLogs(host, host.get('sessions')?.get(sessionId))])
      // Not in the feed's queue, where a guarded call would wait while files are hashed.
      return (await core.call('card', { arguments: question, context: { ...feed.context, language } }, signal)).value
    },
  }

  /** @type {(body: any, signal: AbortSignal) => Promise<object>} */
  async function answer(body, signal) {
    const language = body?.language === 'zh' ? 'zh' : 'en'
    onLanguage(language)
    const ask = Object.hasOwn(answers, body?.ask) ? answers[body.ask] : answers.card
    return ask({ ...body, sessionId: String(body?.sessionId), language, signal }).catch((error) => asReview(error, language))
  }

  host.inject(['connection', 'webServer'], ({ connection }) => {
    if (connection.fetch) {
      /** @param {Request} request */
      const fetch = async (request) => Response.json(await answer(await request.json().catch(() => null), request.signal))
      connection.fetch.register({ path: '/api/gatescope.card', methods: ['POST'], requestBody: 'buffered', fetch })
    } else {
      /** @type {(endpoint: string, body: unknown, signal: AbortSignal) => Promise<object>} DSH 0.1.0 */
      const handle = async (_endpoint, body, signal) => ({ ok: true, value: await answer(body, signal) })
      connection.rpc.handle('/gatescope', handle, { authority: 'loopback' })
    }
  })
}
