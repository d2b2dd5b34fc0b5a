// What an environment is built from, and the key that follows from it.
import { createHash } from 'node:crypto'
import { readdir, readFile, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

/**
 * @typedef {{path: string, bytes: Buffer}} Source
 * @typedef {object} Recipe
 * @property {import('./interpreter.js').Interpreter} interpreter
 * @property {Source[]} sources
 * @property {string[]} requirements
 * @property {Source[]} [pluginSources] of the requirements that are paths
 */

export const PACKAGE_ROOT = resolve(fileURLToPath(import.meta.url), '../../..')

const CODE = ['constraints.txt', 'plugins', 'pyproject.toml', 'python_core']
const PROSE = ['LICENSE', 'README.md'] // The build reads these, but they change no behaviour.

/** Read once, so that the bytes installed are the bytes that were keyed. */
export async function readSources() {
  return (await Promise.all([...CODE, ...PROSE].map((path) => readTree(PACKAGE_ROOT, path)))).flat()
}

/** @param {Recipe} recipe */
export function environmentKey({ interpreter, sources, requirements, pluginSources = [] }) {
  const files = [...sources.filter(({ path }) => !PROSE.includes(path)), ...pluginSources]
  const code = files.map(({ path, bytes }) => [path, sha256(bytes)])
  return sha256(JSON.stringify([interpreter.base, interpreter.version, requirements, code])).slice(0, 16)
}

/** @type {(root: string, path: string, unwanted?: RegExp) => Promise<Source[]>} */
export async function readTree(root, path, unwanted) {
  const location = join(root, path)
  if ((await stat(location)).isFile()) return [{ path, bytes: await readFile(location) }]
  const names = (await readdir(location)).filter((name) => !/^\.|^__pycache__$/.test(name) && !unwanted?.test(name))
  return (await Promise.all(names.sort().map((name) => readTree(root, `${path}/${name}`, unwanted)))).flat()
}

/** @param {string | Buffer} data */
const sha256 = (data) => createHash('sha256').update(data).digest('hex')
