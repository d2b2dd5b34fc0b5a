// Brings a session's events to the core: with each question, those that it has not seen.
import { Fault } from '../faults.js'
import { eventsAfter, familyOf } from '../host.js'

/** @import { Answer } from '../connection.js' */
/** @import { Host, Session, SessionEvent } from '../host.js' */
/** @import { Language } from '../messages.js' */
/**
 * @typedef {object} Act something that the guard did
 * @property {string} id
 * @property {number} turn
 * @property {number} started when the turn did, which is the same in every fork
 * @property {'denied' | 'reminded' | 'held' | 'sent_back' | 'unguarded' | 'partly_guarded'} kind
 * @property {string} call
 * @property {Record<Language, string[]>} grounds
 */

// Together they keep a request under the connection's limit.
const PART_BYTES = 2 * 2 ** 20
const EVENT_BYTES = 4 * 2 ** 20
const KEPT_CHARACTERS = 2 ** 16

export class Feed {
  /** @type {Act[]} */
  unsavedActs = []
  /** The core is down or slow, so no call waits for it until it has answered a question. */
  isBehind = false
  #host
  #core
  #main
  /** @type {Map<string, number>} the `seq` that the core has reached in each thread */
  #sent = new Map()
  /** @type {Set<Session>} */
  #changed
  /** @type {Map<number, object | undefined>} what goes with an event of the main thread, by its `seq` */
  #attached = new Map()
  /** @type {Promise<unknown> | undefined} */
  #attaching
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve()
  #willFollow = false

  /**
   * @param {Host} host
   * @param {Pick<import('../core.js').Core, 'call'>} core
   * @param {Session} main
   * @param {Language} language
   */
  constructor(host, core, main, language) {
    this.#host = host
    this.#core = core
    this.#main = main
    this.#changed = new Set(familyOf(host, main))
    // The model is that of the folder in which the session began, wherever the agent has moved since.
    this.context = { session_id: main.id, cwd: main.header.cwd, logs: host.get('sessionPersistence')?.root, language }
  }

  /** @param {Session} session the main one or a subagent's, which has new events */
  note(session) {
    this.#changed.add(session)
  }

  /**
   * @param {number} seq an event of the main thread, which is held back until its listing is ready
   * @param {Promise<object | undefined>} listing
   */
  attach(seq, listing) {
    const attaching = Promise.allSettled([this.#attaching, listing.then((ready) => this.#attached.set(seq, ready))])
    this.#attaching = attaching
    attaching.then(() => this.#attaching === attaching && (this.#attaching = undefined))
  }

  /** @param {Act} act */
  report(act) {
    this.unsavedActs.push(act)
    this.follow()
  }

  /** Sends what is new, in the background. A failure shows at the next question. */
  follow() {
    if (this.#willFollow) return
    this.#willFollow = true
    this.#queue = this.#queue.then(() => (this.#willFollow = false))
    this.ask('guard_follow').catch(() => {})
  }

  /**
   * Questions go one at a time, so that events arrive in order.
   * @param {string} method
   * @param {object} [args]
   * @param {Language} [language]
   */
  ask(method, args = {}, language = this.context.language) {
    const answer = this.#queue.then(() => this.#askAnyCore(method, args, language))
    this.#queue = answer.then(() => (this.isBehind = false), () => {})
    return answer
  }

  /** @type {(method: string, args: object, language: Language) => Promise<Answer>} */
  async #askAnyCore(method, args, language) {
    let answer = await this.#send(method, args, language).catch((error) => {
      if (error?.code !== 'CORE_DIED') throw error
    })
    if (!answer || String(answer.value.reason_codes) === 'EVENTS_MISSED') {
      this.#sent.clear() // A new core needs the whole history.
      for (const session of familyOf(this.#host, this.#main)) this.note(session)
      answer = await this.#send(method, args, language)
    }
    const { value, values } = answer
    if (value.refused) throw new Fault('REFUSED', { en: String(values.en.reasons), zh: String(values.zh.reasons) })
    return answer
  }

  /** @type {(method: string, args: object, language: Language) => Promise<Answer>} */
  async #send(method, args, language) {
    const context = { ...this.context, language, translate: true }
    for (;;) {
      while (this.#attaching) await this.#attaching
      const { threads, isLast } = this.#nextPart()
      const acts = [...this.unsavedActs]
      const question = { ...(isLast ? args : {}), threads, acts }
      const answer = await this.#core.call(isLast ? method : 'guard_follow', { arguments: question, context })
      if (answer.value.refused) return answer
      this.unsavedActs.splice(0, acts.length)
      for (const { header, after, events } of threads) this.#sent.set(header.id, events.at(-1)?.seq ?? after)
      for (const session of this.#changed) if (!this.#unsent(session).length) this.#changed.delete(session)
      if (isLast) return answer
    }
  }

  /** The main thread is in every part, so that a new core notices what it has missed. */
  #nextPart() {
    const threads = []
    let bytes = 0
    for (const session of new Set([this.#main, ...this.#changed])) {
      /** @type {SessionEvent[]} */
      const events = []
      threads.push({ header: { ...session.header, id: session.id }, after: this.#sent.get(session.id) ?? -1, events })
      for (const whole of this.#unsent(session)) {
        if (bytes > PART_BYTES) return { threads, isLast: false }
        const listing = session === this.#main ? this.#attached.get(whole.seq) : undefined
        const event = { ...whole, data: { ...whole.data, listing, stream: undefined } } // A stream repeats its reply.
        const size = Buffer.byteLength(JSON.stringify(event))
        events.push(size > EVENT_BYTES ? abridged(event) : event)
        bytes += size
      }
    }
    return { threads, isLast: true }
  }

  /** @param {Session} session */
  #unsent(session) {
    return eventsAfter(session, this.#sent.get(session.id) ?? -1)
  }
}

/**
 * The core keeps no more than the two ends of a long text.
 * @type {(event: SessionEvent) => SessionEvent}
 */
function abridged(event) {
  /** @type {(key: string, value: unknown) => unknown} */
  const ends = (_key, value) =>
    typeof value === 'string' && value.length > 2 * KEPT_CHARACTERS
      ? value.slice(0, KEPT_CHARACTERS) + value.slice(-KEPT_CHARACTERS)
      : value
  return JSON.parse(JSON.stringify(event, ends))
}
