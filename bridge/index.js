// The plugin as DSH loads it.
import { readConfig } from './config.js'
import { Core } from './core.js'
import { rememberPlugins } from './environment/plugins.js'
import { defineTools } from './tools.js'

export const name = 'gatescope'
export const inject = ['tools']

/**
 * Returns at once and needs no Python, so nothing here can delay DSH's boot.
 * @param {import('./host.js').Host} host
 * @param {unknown} [rawConfig]
 */
export function apply(host, rawConfig) {
  const config = readConfig(rawConfig)
  const core = new Core(config)
  host.effect(() => () => core.dispose())
  for (const tool of defineTools(host, core, config)) host.tools.register(tool)
  core.warmUp()
  rememberPlugins(config.plugins).catch(() => {}) // Set-up reports a data folder that cannot be written.
}
