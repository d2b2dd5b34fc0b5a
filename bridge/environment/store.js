// Keeps environments in `environments/<key>/<build>/`, without a lock that a killed host could leave held.
// A venv cannot be moved, so each host builds in a folder of its own and marks it ready as the last step.
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readdir, rm, stat, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { Fault } from '../faults.js'
import { pythonIn } from './install.js'

const READY_MARK = 'ready'
// Longer than the installer may take. Age decides, because a process id means nothing across containers.
const ABANDONED_AFTER_MS = 2 * 60 * 60_000

/** The folder that Python's platformdirs calls `user_data_dir("gatescope", appauthor=False)`. */
export function dataFolder({ env, platform } = process) {
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData/Local'), 'gatescope')
  const usual = join(homedir(), platform === 'darwin' ? 'Library/Application Support' : '.local/share')
  return join(env.XDG_DATA_HOME?.startsWith('/') ? env.XDG_DATA_HOME : usual, 'gatescope')
}

/**
 * @param {string} key
 * @param {(emptyFolder: string) => Promise<void>} build
 * @returns {Promise<string>} the folder of a finished build
 */
export async function findOrBuild(key, build) {
  const store = join(dataFolder(), 'environments')
  const builds = join(store, key)
  try {
    await mkdir(builds, { recursive: true, mode: 0o700 })
    await discardAbandoned(store)
    return (await findReady(builds)) ?? (await buildAndPublish(builds, build))
  } catch (error) {
    const fromFileSystem = error instanceof Error && 'syscall' in error
    throw fromFileSystem ? new Fault('DATA_FOLDER_UNUSABLE', { folder: store, detail: error.message }) : error
  }
}

/** @type {(builds: string, build: (emptyFolder: string) => Promise<void>) => Promise<string>} */
async function buildAndPublish(builds, build) {
  const folder = await mkdtemp(join(builds, 'build-'))
  try {
    await build(folder)
    // Two hosts that finish in the same instant both publish, which costs only disk space.
    const earlier = await findReady(builds)
    if (earlier) return earlier
    await writeFile(join(folder, READY_MARK), '')
    return folder
  } finally {
    if (!isMarked(folder)) await discard(folder)
  }
}

/** @param {string} builds */
async function findReady(builds) {
  return (await foldersIn(builds)).find((folder) => isMarked(folder) && existsSync(pythonIn(folder)))
}

/** @param {string} store */
async function discardAbandoned(store) {
  const builds = (await Promise.all((await foldersIn(store)).map(foldersIn))).flat()
  for (const folder of builds.filter((build) => !isMarked(build))) {
    const stats = await stat(folder).catch(() => undefined) // Another host may be sweeping too.
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await discard(folder)
  }
}

/** @param {string} parent */
async function foldersIn(parent) {
  const entries = await readdir(parent, { withFileTypes: true })
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(parent, name))
}

/** @param {string} folder */
const isMarked = (folder) => existsSync(join(folder, READY_MARK))

/** @param {string} folder left to a later sweep if it cannot be removed now */
const discard = (folder) => rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {})
