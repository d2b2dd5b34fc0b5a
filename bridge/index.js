// The plugin as DSH loads it.
import { readConfig } from './config.js'
import { Core } from './core.js'
import { rememberPlugins } from './environment/plugins.js'
import { offerCommand, subcommands } from './live/command.js'
import { guard } from './live/guard.js'
import { remindOfTasks } from './live/tasks.js'
import { Watches } from './live/watch.js'
import { skill } from './skill.js'
import { offerTools } from './tools.js'
import { servePage } from './web/files.js'
import { serveQuestions } from './web/route.js'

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
  let pageLanguage = config.language

  const offerTool = offerTools(host, core, config)
  if (config.guard !== 'off') guard(host, core, watches, config, () => pageLanguage)
  if (config.completionMode === 'remind') remindOfTasks(host, core, watches, config)
  host.inject(['skills'], ({ skills }) => void skills.register(skill(config)))
  const translateCommand = offerCommand(host, subcommands(host, core, watches, config, offerTool), config.language)
  serveQuestions(host, core, watches, config, (language) => translateCommand((pageLanguage = language)))
  servePage(host)

  core.warmUp()
  rememberPlugins(config.plugins).catch(() => {}) // Set-up reports a data folder that cannot be written.
}
