// What the bridge remembers of a running session, and how it asks without ever holding the work up for long.
import { asReview } from '../faults.js'
import { mainSession } from '../host.js'
import { MESSAGES } from '../messages.js'
import { Feed, Refusal } from './feed.js'

/** @import { Answer } from '../connection.js' */
/** @import { Host, Session } from '../host.js' */
/** @import { Language } from '../messages.js' */

export const PATIENCE_MS = 10_000

export class Watch {
  turn = 0
  /** How often the agent was sent back in this turn. */
  returns = 0
  /** @type {Map<number, string[]>} what the person was told, by turn */
  notes = new Map()
  #language
  /** @type {Set<string>} */
  #told = new Set()
  #isBehind = false
  #isCatchingUp = false

  /**
   * @param {Feed} feed
   * @param {Language} language
   */
  constructor(feed, language) {
    this.feed = feed
    this.#language = language
  }

  /**
   * The core's answer, or nothing if it is down or slow. Then no call waits again until it has caught up.
   * @param {string} method
   * @param {object} args
   * @returns {Promise<Answer | undefined>}
   */
  async ask(method, args) {
    if (this.#isBehind) return void this.#catchUp()
    const words = MESSAGES[this.#language].guard
    /** @type {NodeJS.Timeout | undefined} */
    let timer
    /** @type {Promise<never>} */
    const deadline = new Promise((_resolve, reject) => {
      timer = setTimeout(() => reject(new Refusal(words.slow(PATIENCE_MS / 1000))), PATIENCE_MS)
    })
    try {
      return await Promise.race([this.feed.ask(method, args), deadline])
    } catch (error) {
      const why = error instanceof Refusal ? error.message : asReview(error, this.#language).reasons[0]
      this.tellOnce('unguarded', words.unguarded(why))
      this.#isBehind = true
      return void this.#catchUp()
    } finally {
      clearTimeout(timer)
    }
  }

  /**
   * DSH's chat shows no plugin's messages, so this goes to the terminal and to the turn's tail.
   * @param {string} topic
   * @param {string} text
   */
  tellOnce(topic, text) {
    if (this.#told.has(topic)) return
    this.#told.add(topic)
    this.notes.set(this.turn, [...(this.notes.get(this.turn) ?? []), text])
    console.error(text)
  }

  async #catchUp() {
    if (this.#isCatchingUp) return
    this.#isCatchingUp = true
    this.#isBehind = !(await this.feed.ask('guard_follow').catch(() => undefined))
    this.#isCatchingUp = false
  }
}

export class Watches {
  #host
  #make
  /** @type {Map<string, Watch>} */
  #byMain = new Map()

  /**
   * @param {Host} host
   * @param {Pick<import('../core.js').Core, 'call'>} core
   * @param {import('../config.js').Config} config
   */
  constructor(host, core, { language, guard, groups }) {
    this.#host = host
    this.#make = (/** @type {Session} */ main) => new Watch(new Feed(host, core, main, language), language)
    host.on('session/disposed', (session) => this.#byMain.delete(session.id))
    host.on('session/event', (session, event) => {
      const watch = this.of(session)
      if (guard !== 'off') watch.feed.note(session)
      if (event.type !== 'turn/start' || mainSession(host, session) !== session) return
      // The model is pinned before the agent can touch it. Audits need that even without a guard.
      if (!watch.turn && (guard !== 'off' || groups.sessions)) watch.feed.open()
      Object.assign(watch, { turn: event.data.turn, returns: 0 })
    })
  }

  /** @param {Session} session a subagent shares the watch of the session above it */
  of(session) {
    const main = mainSession(this.#host, session)
    const watch = this.#byMain.get(main.id) ?? this.#make(main)
    this.#byMain.set(main.id, watch)
    return watch
  }

  /** @type {(sessionId: string, turn: number) => string[]} */
  notes(sessionId, turn) {
    return this.#byMain.get(sessionId)?.notes.get(turn) ?? []
  }
}
