// The plugin as DSH loads it.
import { serveCards } from './cards/route.js'
import { readConfig } from './config.js'
import { Core } from './core.js'
import { rememberPlugins } from './environment/plugins.js'
import { verdictsCommand } from './live/command.js'
import { guard } from './live/guard.js'
import { remindOfTasks } from './live/tasks.js'
import { Watches } from './live/watch.js'
import { skill } from './skill.js'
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
  const watches = new Watches(host, core, config)

  for (const tool of defineTools(host, core, watches, config)) host.tools.register(tool)
  if (config.guard !== 'off') guard(host, watches, config.guard)
  if (config.completionMode === 'remind') remindOfTasks(host, core, config)
  serveCards(host, core, watches, config)
  host.inject(['skills'], ({ skills }) => void skills.register(skill(config)))
  host.inject(['commands'], ({ commands }) => void commands.register(verdictsCommand(host, watches, config.language)))

  core.warmUp()
  rememberPlugins(config.plugins).catch(() => {}) // Set-up reports a data folder that cannot be written.
}
