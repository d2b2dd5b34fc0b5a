// Installs the core into an empty folder, with uv if there is one and otherwise with venv and pip.
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { run, WINDOWS } from '../child.js'
import { Fault } from '../faults.js'

/**
 * @typedef {object} Installer
 * @property {string} name
 * @property {string} indexVariable
 * @property {(base: string, venv: string) => string[]} create
 * @property {(python: string) => string[]} install
 */

const STEP_LIMIT_MS = 15 * 60_000

/** @type {Installer} */
const UV = {
  name: 'uv',
  indexVariable: 'UV_DEFAULT_INDEX',
  create: (base, venv) => ['uv', 'venv', '--quiet', '--no-project', '--python', base, venv],
  install: (python) => ['uv', 'pip', 'install', '--quiet', '--compile-bytecode', '--python', python],
}

/** @type {Installer} */
const PIP = {
  name: 'pip',
  indexVariable: 'PIP_INDEX_URL',
  create: (base, venv) => [base, '-I', '-X', 'utf8', '-m', 'venv', venv],
  install: (python) => [
    ...[python, '-I', '-X', 'utf8', '-m', 'pip', 'install'],
    ...['--quiet', '--compile', '--no-input', '--no-user', '--disable-pip-version-check'],
  ],
}

/** @param {string} folder */
export function pythonIn(folder) {
  return join(folder, 'venv', WINDOWS ? 'Scripts/python.exe' : 'bin/python')
}

/**
 * @param {import('./sources.js').Recipe} recipe
 * @param {string} folder
 * @param {AbortSignal} signal
 */
export async function install({ interpreter, sources, requirements }, folder, signal) {
  // Building from a copy leaves the package untouched, and a killed installer's litter stays in `folder`.
  const scratch = join(folder, 'tmp')
  const project = join(scratch, 'source')
  await writeSources(sources, project)
  const options = { cwd: project, env: { ...process.env, TMPDIR: scratch }, signal, limitMs: STEP_LIMIT_MS }

  const installer = (await run(['uv', '--version'], options)).ok ? UV : PIP
  const created = await run(installer.create(interpreter.base, join(folder, 'venv')), options)
  if (!created.ok) throw new Fault('VENV_FAILED', { detail: created.detail })

  const python = pythonIn(folder)
  const steps = [
    // The constraints path is relative because uv splits that option at spaces.
    [...installer.install(python), '--constraint', 'constraints.txt', '--', '.', ...requirements],
    // An installer's own settings can send it elsewhere and still report success.
    [python, '-I', '-c', 'import gatescope'],
  ]
  for (const step of steps) {
    const { ok, detail } = await run(step, options)
    if (!ok) throw new Fault('INSTALL_FAILED', { installer: installer.name, indexVariable: installer.indexVariable, detail })
  }
  await rm(scratch, { recursive: true, maxRetries: 3 })
}

/** @type {(sources: import('./sources.js').Source[], project: string) => Promise<void>} */
async function writeSources(sources, project) {
  for (const { path, bytes } of sources) {
    await mkdir(dirname(join(project, path)), { recursive: true })
    await writeFile(join(project, path), bytes)
  }
  // The build obeys the nearest .gitignore, which must not be one in the user's home.
  await writeFile(join(project, '.gitignore'), '')
}
