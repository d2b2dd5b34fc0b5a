// What the bridge remembers of a session, and how it asks without ever holding the work up for long.
import { randomUUID } from 'node:crypto'
import { asReview, Fault } from '../faults.js'
import { eventsAfter, mainSession, storedSession } from '../host.js'
import { inEachLanguage, MESSAGES } from '../messages.js'
import { changedFiles } from './changed-files.js'
import { Feed } from './feed.js'

/** @import { Answer } from '../connection.js' */
/** @import { Core } from '../core.js' */
/** @import { Host, Session, SessionEvent } from '../host.js' */
/** @import { Language } from '../messages.js' */
/** @import { Act } from './feed.js' */

export const PATIENCE_MS = 10_000
const MOST_STORED = 8

export class Watch {
  #core
  #language
  #turn = { turn: 0, started: 0 }
  /** @type {Set<string>} */
  #told = new Set()
  /** @type {unknown} */
  #fault
  #isCatchingUp = false

  /**
   * @param {Host} host
   * @param {Core} core
   * @param {Session} main
   * @param {Language} language
   */
  constructor(host, core, main, language) {
    this.sessionId = main.id
    this.feed = new Feed(host, core, main, language)
    this.#core = core
    this.#language = language
    const start = eventsAfter(main, -1).findLast(({ type }) => type === 'turn/start')
    if (start) this.startTurn(start)
  }

  /** @param {SessionEvent} start */
  startTurn({ data, time }) {
    this.#turn = { turn: Number(data.turn), started: time }
  }

  /**
   * The core's answer, or nothing if it is down or slow.
   * @param {string} method
   * @param {object} args
   * @returns {Promise<Answer | undefined>}
   */
  async ask(method, args) {
    const answer = this.feed.isBehind ? undefined : await this.#within(PATIENCE_MS, this.feed.ask(method, args))
    if (answer) return answer
    this.feed.isBehind = true
    this.warn('unguarded', inEachLanguage((language) => [this.why(language)]))
    if (!this.#isCatchingUp) this.catchUp()
    return undefined
  }

  /**
   * Whether the core has taken in the session, within a time if one is given.
   * @param {number} [limitMs]
   * @param {AbortSignal} [signal]
   */
  async catchUp(limitMs, signal) {
    this.#isCatchingUp = true
    const answer = await this.#within(limitMs, this.feed.ask('guard_follow'), signal)
    this.#isCatchingUp = false
    this.feed.isBehind = !answer
    return Boolean(answer)
  }

  /** @type {(language: Language) => string} why the core last gave no answer */
  why = (language) => asReview(this.#fault, language).reasons[0]

  /**
   * Has the core keep something that the guard did, for the person to see under this turn.
   * @param {Act['kind']} kind
   * @param {Act['grounds']} grounds
   * @param {string} [call] the call that it concerns
   */
  record(kind, grounds, call = '') {
    this.feed.report({ id: randomUUID(), ...this.#turn, kind, call, grounds })
  }

  /**
   * Says what keeps the guard from its work: once a turn in the chat, and once a session in the terminal.
   * @param {'unguarded' | 'partly_guarded'} kind
   * @param {Act['grounds']} grounds
   */
  warn(kind, grounds) {
    const [why] = grounds[this.#language]
    if (this.#isNew(`${kind} ${this.#turn.started}`)) this.record(kind, grounds)
    if (this.#isNew(kind)) console.error(kind === 'unguarded' ? MESSAGES[this.#language].guard.unguarded(why) : why)
  }

  /** @type {(text: string) => void} once a turn, for a person who has no page to look at */
  print(text) {
    if (this.#isNew(`${text} ${this.#turn.started}`)) console.error(text)
  }

  /** @param {Language} language */
  unsavedActs(language) {
    return this.feed.unsavedActs.map(({ turn, kind, call, grounds }) => ({ turn, kind, call, grounds: grounds[language] }))
  }

  /** @param {string} topic */
  #isNew(topic) {
    return !this.#told.has(topic) && Boolean(this.#told.add(topic))
  }

  /** @type {(limitMs: number | undefined, answer: Promise<Answer>, signal?: AbortSignal) => Promise<Answer | undefined>} */
  async #within(limitMs, answer, signal) {
    /** @type {NodeJS.Timeout | undefined} */
    let timer
    const listening = new AbortController()
    /** @type {Promise<never>} */
    const deadline = new Promise((_resolve, reject) => {
      const late = () => reject(new Fault(this.#core.isInstalling ? 'SETTING_UP' : 'CORE_SLOW', { seconds: Number(limitMs) / 1000 }))
      if (limitMs) timer = setTimeout(late, limitMs)
      signal?.addEventListener('abort', () => reject(new Fault('STOPPED')), listening)
    })
    try {
      return await Promise.race([answer, deadline])
    } catch (error) {
      this.#fault = error
      return undefined
    } finally {
      clearTimeout(timer)
      listening.abort()
    }
  }
}

export class Watches {
  #host
  #make
  /** @type {WeakMap<Session, Watch>} */
  #live = new WeakMap()
  /** @type {Map<string, Promise<Watch>>} of sessions that a page shows and DSH has not loaded */
  #stored = new Map()

  /**
   * @param {Host} host
   * @param {Core} core
   * @param {import('../config.js').Config} config
   */
  constructor(host, core, { language, guard, groups, verdictLine }) {
    this.#host = host
    this.#make = (/** @type {Session} */ main) => new Watch(host, core, main, language)
    // The model is pinned before the agent can touch it. Audits need that even without a guard.
    const isFollowed = guard !== 'off' || verdictLine || groups.sessions
    host.on('session/event', (session, event) => {
      const watch = this.of(session)
      watch.feed.note(session)
      if (session.id !== watch.sessionId) return
      if (event.type === 'workspace/changes') watch.feed.attach(event.seq, changedFiles(host, session, event.seq))
      if (event.type === 'turn/start') watch.startTurn(event)
      if (isFollowed && ['turn/start', 'turn/end', 'workspace/changes'].includes(event.type)) watch.feed.follow()
    })
  }

  /** @param {Session} session a subagent shares the watch of the session above it */
  of(session) {
    const main = mainSession(this.#host, session)
    const watch = this.#live.get(main) ?? this.#make(main)
    this.#live.set(main, watch)
    this.#stored.delete(main.id)
    return watch
  }

  /**
   * The watch of a session that may lie on disk only, as after a restart.
   * @param {string} sessionId
   * @returns {Promise<Watch>}
   */
  async find(sessionId) {
    const live = this.#host.get('sessions')?.get(sessionId)
    if (live) return this.of(live)
    const watch = this.#stored.get(sessionId) ?? this.#load(sessionId)
    this.#stored.set(sessionId, watch)
    watch.catch(() => this.#stored.delete(sessionId))
    if (this.#stored.size > MOST_STORED) this.#stored.delete(String(this.#stored.keys().next().value))
    return watch
  }

  /** @param {string} sessionId */
  async #load(sessionId) {
    const session = await storedSession(this.#host, sessionId)
    const { origin, parentSession } = session.header
    return origin === 'subagent' && parentSession ? this.find(parentSession) : this.#make(session)
  }
}
