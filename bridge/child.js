// A child process that can be ended together with everything it started.
import { execFile, spawn } from 'node:child_process'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'

/**
 * @typedef {{cwd?: string, env?: NodeJS.ProcessEnv}} Options
 * @typedef {object} Ending
 * @property {boolean} started false if the program could not be run at all
 * @property {boolean} ok
 * @property {string} detail how it ended, then its last words
 */

export const WINDOWS = process.platform === 'win32'
const TAIL_CHARACTERS = 800
const DRAIN_MS = 1000

export class Child {
  #process
  #tail = ''

  /**
   * @param {string[]} command
   * @param {Options} [options]
   */
  constructor([program, ...args], options = {}) {
    // On POSIX, `detached` gives the child a process group that one signal can end.
    const child = spawn(program, args, { ...options, detached: !WINDOWS, windowsHide: true })
    this.#process = child
    this.stdin = child.stdin.on('error', () => {}) // A broken pipe shows up in `ended`.
    this.stdout = child.stdout.setEncoding('utf8')
    child.stderr.setEncoding('utf8').on('data', (text) => this.remember(text))

    child.once('exit', () => {
      if (!WINDOWS) this.#killGroup()
      // A descendant outside the group could hold the pipes open for ever.
      setTimeout(() => child.stdio.forEach((pipe) => pipe?.destroy()), DRAIN_MS).unref()
    })

    /** @type {Promise<Ending>} */
    this.ended = new Promise((resolve) => {
      child.on('error', ({ message }) => resolve({ started: false, ok: false, detail: message }))
      child.on('close', (code, signal) => {
        const lastWords = stripVTControlCharacters(this.#tail).replace(/\s+/g, ' ').trim()
        resolve({ started: true, ok: code === 0, detail: `[${signal ?? `exit ${code}`}] ${lastWords}`.trim() })
      })
    })
  }

  get running() {
    const { pid, exitCode, signalCode } = this.#process
    return pid !== undefined && exitCode === null && signalCode === null
  }

  /** @param {string} text output that may explain a failure */
  remember(text) {
    this.#tail = (this.#tail + text).slice(-TAIL_CHARACTERS)
  }

  kill() {
    if (!this.running) return
    if (!WINDOWS) return this.#killGroup()
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
    const args = ['/pid', String(this.#process.pid), '/t', '/f']
    execFile(taskkill, args, { windowsHide: true }, () => this.#process.kill())
  }

  #killGroup() {
    try {
      process.kill(-Number(this.#process.pid), 'SIGKILL')
    } catch {
      // The group is already empty.
    }
  }
}

/**
 * Runs a command to its end. On abort it throws, but only after the processes are gone.
 * @param {string[]} command
 * @param {Options & {signal: AbortSignal, limitMs: number}} options
 * @returns {Promise<Ending & {stdout: string}>}
 */
export async function run(command, { signal, limitMs, ...options }) {
  signal.throwIfAborted()
  const child = new Child(command, options)
  child.stdin.end()
  let stdout = ''
  child.stdout.on('data', (text) => {
    stdout += text
    child.remember(text)
  })

  const kill = () => child.kill()
  signal.addEventListener('abort', kill)
  const deadline = setTimeout(() => {
    child.remember(` [timeout ${limitMs / 1000} s]`)
    kill()
  }, limitMs)

  const ending = await child.ended
  clearTimeout(deadline)
  signal.removeEventListener('abort', kill)
  signal.throwIfAborted()
  return { ...ending, stdout }
}
