// Config `plugins`: what a local one holds, and the list that the bundled command shares with DSH.
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { isAbsolute, join } from 'node:path'
import { Fault } from '../faults.js'
import { readTree } from './sources.js'
import { dataFolder } from './store.js'

const SCHEMA = 'GatescopePluginListV1'
const NOT_SOURCE = /^(build|dist|node_modules|venv)$|\.egg-info$/

const listPath = () => join(dataFolder(), 'plugins.json')

/**
 * The files of the requirements that are paths, so that editing one builds a new environment.
 * @param {string[]} requirements
 */
export async function localPluginSources(requirements) {
  const paths = requirements.filter((each) => isAbsolute(each)).map((path) => path.replace(/\[[\w,-]*\]$/, ''))
  const trees = paths.map((path) =>
    readTree('', path, NOT_SOURCE).catch(({ message }) => {
      throw new Fault('PLUGIN_UNREADABLE', { path, detail: message })
    }),
  )
  return (await Promise.all(trees)).flat()
}

/** @param {string[]} requirements */
export async function rememberPlugins(requirements) {
  if (!requirements.length) return rm(listPath(), { force: true })
  const draft = `${listPath()}.${process.pid}`
  await mkdir(dataFolder(), { recursive: true, mode: 0o700 })
  await writeFile(draft, JSON.stringify({ schema_version: SCHEMA, requirements }), { mode: 0o600 })
  await rename(draft, listPath())
}

/** @returns {Promise<string[]>} the list of the DSH that started last */
export async function rememberedPlugins() {
  const saved = await readFile(listPath(), 'utf8').then(JSON.parse).catch(() => undefined)
  return saved?.schema_version === SCHEMA ? saved.requirements : []
}
