// The core as a program outside DSH finds it: by the variables, and with the plugins of the DSH that started last.
import { readConfig } from '../config.js'
import { Fault } from '../faults.js'
import { coreCommand } from './index.js'
import { rememberedPlugins } from './plugins.js'

export const STOP_SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])

/**
 * A signal ends set-up, and leaves no installer behind.
 * @param {() => void} [onBuild]
 */
export async function bundledCommand(onBuild) {
  const interruption = new AbortController()
  for (const signal of STOP_SIGNALS) process.on(signal, () => interruption.abort(new Fault('STOPPED')))
  const { python } = readConfig({})
  const command = await coreCommand({ python, requirements: await rememberedPlugins(), signal: interruption.signal, onBuild })
  interruption.signal.throwIfAborted()
  return command
}
