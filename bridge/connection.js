// JSON-RPC 2.0 with one core process, one message per line.
import { Child } from './child.js'
import { Fault } from './faults.js'

/**
 * @typedef {object} Answer
 * @property {Record<string, any>} value
 * @property {string} text
 * @property {Record<import('./messages.js').Language, Record<string, any>>} values if the context asks to `translate`
 *
 * @typedef {{resolve(answer: Answer): void, reject(reason: unknown): void}} PendingCall
 */

const MAX_REQUEST_MIB = 8
const GRACE_MS = 2000

export class Connection {
  #child
  #lastId = 0
  #partialLine = ''
  /** @type {Map<number, PendingCall>} */
  #pending = new Map()

  /**
   * @param {string[]} command
   * @param {NodeJS.ProcessEnv} [env]
   */
  constructor(command, env) {
    this.#child = new Child(command, { env })
    this.#child.stdout.on('data', (text) => this.#read(text))
    this.#child.ended.then(({ detail }) => this.#failAll(new Fault('CORE_DIED', { detail })))
  }

  get open() {
    return this.#child.running
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {AbortSignal} [signal]
   * @returns {Promise<Answer>}
   */
  async request(method, params, signal) {
    signal?.throwIfAborted()
    const id = ++this.#lastId
    this.#send({ id, method, params })

    const cancel = () => this.#cancel(id, signal?.reason)
    signal?.addEventListener('abort', cancel)
    try {
      return await new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }))
    } finally {
      this.#pending.delete(id)
      signal?.removeEventListener('abort', cancel)
    }
  }

  /** The core exits when its input closes; one that does not is killed. */
  async close() {
    for (const id of this.#pending.keys()) this.#cancel(id, new Fault('STOPPED'))
    this.#child.stdin.end()
    const deadline = setTimeout(() => this.#child.kill(), GRACE_MS)
    await this.#child.ended
    clearTimeout(deadline)
  }

  /**
   * @param {number} id
   * @param {unknown} reason
   */
  #cancel(id, reason) {
    this.#send({ method: 'cancel', params: { id } })
    this.#pending.get(id)?.reject(reason)
  }

  /** @param {object} message */
  #send(message) {
    const line = `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`
    // The core would refuse it without an id, and so without saying which call it meant.
    if (Buffer.byteLength(line) > MAX_REQUEST_MIB * 2 ** 20) {
      throw new Fault('REQUEST_TOO_LARGE', { mebibytes: MAX_REQUEST_MIB })
    }
    this.#child.stdin.write(line)
  }

  /**
   * Not node:readline, whose newer versions also end a line at U+2028, which JSON strings may hold.
   * @param {string} text
   */
  #read(text) {
    const lines = text.split('\n')
    lines[0] = this.#partialLine + lines[0]
    this.#partialLine = lines.pop() ?? ''
    for (const line of lines) this.#receive(line)
  }

  /** @param {string} line */
  #receive(line) {
    const reply = parseReply(line)
    // Python's start-up files can print before the core takes over its output.
    if (!reply) return this.#child.remember(`${line}\n`)
    if (reply.result) return this.#pending.get(reply.id)?.resolve(reply.result)

    const fault = new Fault('CORE_ERROR', { detail: `[${reply.error?.code}] ${reply.error?.message}` })
    // An error without an id could belong to any call, and none may wait for ever.
    if (reply.id === null) this.#failAll(fault)
    else this.#pending.get(reply.id)?.reject(fault)
  }

  /** @param {Fault} fault */
  #failAll(fault) {
    for (const call of this.#pending.values()) call.reject(fault)
  }
}

/** @type {(line: string) => {id: number, result?: Answer, error?: {code: number, message: string}} | undefined} */
function parseReply(line) {
  try {
    const message = JSON.parse(line)
    return message.jsonrpc === '2.0' ? message : undefined
  } catch {
    return undefined
  }
}
