// The config that a person can change on DSH's plugin page.
import { readConfig } from '../config.js'

/** @import { Config } from '../config.js' */

const EDITABLE = /** @type {const} */ (['guard', 'sendBackOn', 'verdictLine'])

/** @type {(config: Config) => Partial<Config>} */
export const editableOf = (config) => Object.fromEntries(EDITABLE.map((key) => [key, config[key]]))

/**
 * DSH writes the change into the profile's patch file, and then loads the plugin anew.
 * @param {import('../host.js').Host} host
 * @param {Record<string, unknown>} change
 */
export async function saveSettings(host, change) {
  const editor = host.get('configEditor')
  if (!editor) throw new Error('This build of DSH cannot edit config.')
  const wanted = Object.fromEntries(EDITABLE.filter((key) => key in change).map((key) => [key, change[key]]))
  let saved = readConfig(wanted) // A value that would keep the plugin from loading is never written.
  await editor.edit(host.fiber.entry, (current) => {
    saved = readConfig({ ...current, ...wanted })
    return { ...current, ...wanted }
  })
  return editableOf(saved)
}
