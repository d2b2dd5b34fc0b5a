// The Python core's life: set up in the background, started by a call, replaced when it dies.
import { Connection } from './connection.js'
import { coreCommand } from './environment/index.js'
import { Fault } from './faults.js'

export class Core {
  /** Whether a call has ever been answered. */
  hasAnswered = false
  /** An environment is being built, or the last attempt to build it failed. */
  isUnfinished = false
  #config
  #lifetime = new AbortController()
  /** @type {Promise<string[]> | undefined} */
  #setUp
  /** @type {Connection | undefined} */
  #connection

  /** @param {Pick<import('./config.js').Config, 'python' | 'plugins' | 'authoringWrites' | 'allProjects'>} config */
  constructor(config) {
    this.#config = config
  }

  get isInstalling() {
    return this.isUnfinished && this.#setUp !== undefined
  }

  /** Starts set-up, unless it is under way or done. A failed one is forgotten, so the next call tries again. */
  warmUp() {
    if (!this.#setUp) {
      const { python, plugins: requirements } = this.#config
      const onBuild = () => (this.isUnfinished = true)
      this.#setUp = coreCommand({ python, requirements, signal: this.#lifetime.signal, onBuild })
      this.#setUp.then(() => (this.isUnfinished = false), () => (this.#setUp = undefined))
    }
    return this.#setUp
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {AbortSignal} [signal] cancels this call, never the set-up that it shares with others
   */
  async call(method, params, signal) {
    signal?.throwIfAborted()
    if (this.#connection?.open === false) {
      // Its environment may be what broke, so look at that again too.
      this.#connection = this.#setUp = undefined
    }
    const command = await unlessAborted(this.warmUp(), signal)
    this.#lifetime.signal.throwIfAborted()
    if (!this.#connection?.open) {
      const writes = this.#config.authoringWrites ? { GATESCOPE_MCP_WRITE: '1' } : {}
      const reach = this.#config.allProjects ? ['--all-projects'] : []
      this.#connection = new Connection([...command, 'rpc', ...reach], { ...process.env, ...writes })
    }
    const answer = await this.#connection.request(method, params, signal)
    this.hasAnswered = true
    return answer
  }

  /** Resolves once set-up and the core have left no process behind. */
  async dispose() {
    this.#lifetime.abort(new Fault('STOPPED'))
    await Promise.allSettled([this.#setUp, this.#connection?.close()])
  }
}

/**
 * @template T
 * @param {Promise<T>} work goes on after an abort; only the waiting ends
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason)
    signal?.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort))
  })
}
