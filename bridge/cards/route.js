// The cards' way back to the host. DSH's own login guards it, and it reaches only the core's read-only `card`.
import { readFileSync } from 'node:fs'
import { asReview } from '../faults.js'
import { flushLogs } from '../host.js'
import { CARD_TOOLS } from './ticket.js'
import { WORDS } from './words.js'

/** @typedef {{ask?: string, sessionId?: string, turn?: number, language?: string, question?: object}} Asked */

/**
 * @param {import('../host.js').Host} host
 * @param {import('../core.js').Core} core
 * @param {import('../live/watch.js').Watches} watches
 * @param {import('../config.js').Config} config
 */
export function serveCards(host, core, watches, config) {
  /** @type {(asked: Asked | null, signal: AbortSignal) => Promise<object>} */
  async function answer(asked, signal) {
    const sessionId = String(asked?.sessionId ?? '')
    const language = asked?.language === 'zh' ? 'zh' : 'en'
    if (asked?.ask === 'notes') return watches.notes(sessionId, Number(asked.turn))
    if (asked?.ask === 'settings') {
      const tools = CARD_TOOLS.map((name) => config.toolPrefix + name)
      const style = readFileSync(new URL('card.css', import.meta.url), 'utf8')
      return { tools, style, words: WORDS, isGuarded: config.guard !== 'off' }
    }
    try {
      await flushLogs(host, host.get('sessions')?.get(sessionId))
      const context = { session_id: sessionId, language }
      return (await core.call('card', { arguments: asked?.question, context }, signal)).value
    } catch (error) {
      return asReview(error, language)
    }
  }

  host.inject(['connection', 'webServer'], ({ connection }) => {
    if (connection.fetch) {
      /** @param {Request} request */
      const fetch = async (request) =>
        Response.json(await answer(/** @type {Asked} */ (await request.json().catch(() => null)), request.signal))
      connection.fetch.register({ path: '/api/gatescope.card', methods: ['POST'], requestBody: 'buffered', fetch })
    } else {
      /** @type {(endpoint: string, asked: Asked, signal: AbortSignal) => Promise<object>} DSH 0.1.0 */
      const handle = async (_endpoint, asked, signal) => ({ ok: true, value: await answer(asked, signal) })
      connection.rpc.handle('/gatescope', handle, { authority: 'loopback' })
    }
  })
}
