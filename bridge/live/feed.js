// Brings a running session's events to the core: with each question, those that it has not seen.
import { eventsAfter, familyOf } from '../host.js'

/** @import { Answer } from '../connection.js' */
/** @import { Host, Session, SessionEvent } from '../host.js' */

// Together they keep a request under the connection's limit.
const PART_BYTES = 2 * 2 ** 20
const EVENT_BYTES = 4 * 2 ** 20
const KEPT_CHARACTERS = 2 ** 16

/** The core took the question and could not answer it. Its message is for the person. */
export class Refusal extends Error {}

export class Feed {
  #host
  #main
  #call
  /** @type {Map<string, number>} the `seq` that the core has reached in each thread */
  #sent = new Map()
  /** @type {Set<Session>} */
  #changed
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve()

  /**
   * @param {Host} host
   * @param {Pick<import('../core.js').Core, 'call'>} core
   * @param {Session} main
   * @param {import('../messages.js').Language} language
   */
  constructor(host, core, main, language) {
    this.#host = host
    this.#main = main
    this.#changed = new Set(familyOf(host, main))
    // The model is that of the folder in which the session began, wherever the agent has moved since.
    const context = { session_id: main.id, cwd: main.header.cwd, logs: host.get('sessionPersistence')?.root, language }
    /** @type {(method: string, args: object) => Promise<Answer>} */
    this.#call = (method, args) => core.call(method, { arguments: args, context })
  }

  /** Has the core pin the session's workspace model. A failure shows at the first question. */
  open() {
    this.#call('guard_follow', { threads: [] }).catch(() => {})
  }

  /** @param {Session} session the main one or a subagent's, which has new events */
  note(session) {
    this.#changed.add(session)
  }

  /**
   * Questions go one at a time, so that events arrive in order.
   * @param {string} method
   * @param {object} [args]
   */
  ask(method, args = {}) {
    const answer = this.#queue.then(() => this.#askAnyCore(method, args))
    this.#queue = answer.catch(() => {})
    return answer
  }

  /** @type {(method: string, args: object) => Promise<Answer>} */
  async #askAnyCore(method, args) {
    let answer = await this.#send(method, args).catch((error) => {
      if (error?.code !== 'CORE_DIED') throw error
    })
    if (!answer || String(answer.value.reason_codes) === 'EVENTS_MISSED') {
      this.#sent.clear() // A new core needs the whole history.
      for (const session of familyOf(this.#host, this.#main)) this.note(session)
      answer = await this.#send(method, args)
    }
    if (answer.value.refused) throw new Refusal(String(answer.value.reasons))
    return answer
  }

  /** @type {(method: string, args: object) => Promise<Answer>} */
  async #send(method, args) {
    for (;;) {
      const { threads, isLast } = this.#nextPart()
      const answer = await (isLast ? this.#call(method, { ...args, threads }) : this.#call('guard_follow', { threads }))
      if (answer.value.refused) return answer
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
        const event = { ...whole, data: { ...whole.data, stream: undefined } } // A reply again, token by token.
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
