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
 */

export const PACKAGE_ROOT = resolve(fileURLToPath(import.meta.url), '../../..')

const CODE = ['constraints.txt', 'plugins', 'pyproject.toml', 'python_core']
const PROSE = ['LICENSE', 'README.md'] // The build reads these, but they change no behaviour.

/** Read once, so that the bytes installed are the bytes that were keyed. */
export function readSources() {
  return readAll([...CODE, ...PROSE])
}

/** @param {Recipe} recipe */
export function environmentKey({ interpreter, sources, requirements }) {
  const code = sources.filter(({ path }) => !PROSE.includes(path)).map(({ path, bytes }) => [path, sha256(bytes)])
  return sha256(JSON.stringify([interpreter.base, interpreter.version, requirements, code])).slice(0, 16)
}

/** @type {(paths: string[]) => Promise<Source[]>} */
async function readAll(paths) {
  return (await Promise.all(paths.map(read))).flat()
}

/** @type {(path: string) => Promise<Source[]>} */
async function read(path) {
  const location = join(PACKAGE_ROOT, path)
  if ((await stat(location)).isFile()) return [{ path, bytes: await readFile(location) }]
  const names = (await readdir(location)).filter((name) => name !== '__pycache__' && !name.startsWith('.'))
  return readAll(names.sort().map((name) => `${path}/${name}`))
}

/** @param {string | Buffer} data */
const sha256 = (data) => createHash('sha256').update(data).digest('hex')
