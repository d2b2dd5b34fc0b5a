#!/usr/bin/env node
// The `gatescope` command of the npm package: the Python command line, in the plugin's own environment.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { isatty } from 'node:tty'
import { readConfig } from './config.js'
import { bundledCommand, STOP_SIGNALS } from './environment/bundled.js'
import { asReview, Fault } from './faults.js'
import { MESSAGES } from './messages.js'

const EXIT_REVIEW = 2
const EXIT_BROKEN_HOOK = 1 // An agent reads 2 as "block this call".

const args = process.argv.slice(2)
const { language } = readConfig({})

try {
  const command = await bundledCommand(() => console.error(MESSAGES[language].building))
  process.exitCode = await handOver([...command, ...args])
} catch (error) {
  const { text, ...review } = asReview(error, language)
  if (args.includes('--json')) console.log(JSON.stringify(review, null, 2))
  else console.error(text)
  process.exitCode = args[0] === 'hook' ? EXIT_BROKEN_HOOK : EXIT_REVIEW
}

/**
 * @param {string[]} command
 * @returns {Promise<number>} its exit code
 */
async function handOver([program, ...programArgs]) {
  const child = spawn(program, programArgs, { stdio: 'inherit' })
  for (const signal of STOP_SIGNALS) {
    // A terminal sends Ctrl-C to Python as well, and a second one would cut its clean-up short.
    const sentToBoth = signal === 'SIGINT' && [0, 1, 2].some(isatty)
    if (!sentToBoth) process.on(signal, () => child.kill(signal))
  }

  const [code, signal] = await once(child, 'exit')
  if (code !== null) return code
  // Stopped on request: end the same way, as the caller expects. Any other signal is a crash.
  if (STOP_SIGNALS.includes(signal)) process.removeAllListeners(signal).kill(process.pid, signal)
  throw new Fault('CORE_DIED', { detail: `[${signal}]` })
}
