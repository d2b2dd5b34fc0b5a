// Finds or builds the Python that the core runs in.
import { WINDOWS } from '../child.js'
import { Fault } from '../faults.js'
import { install, pythonIn } from './install.js'
import { findPython, inspectPython } from './interpreter.js'
import { localPluginSources } from './plugins.js'
import { environmentKey, PACKAGE_ROOT, readSources } from './sources.js'
import { findOrBuild } from './store.js'

/**
 * @typedef {object} Request
 * @property {string} [python] a ready interpreter to use instead of the private environment
 * @property {string[]} [requirements] pip requirements to install beside the core
 * @property {AbortSignal} signal
 * @property {() => void} [onBuild] called when there is going to be a wait
 */

/**
 * The command line that runs Gatescope. `-I` keeps the user's folder and PYTHONPATH from shadowing modules.
 * @param {Request} request
 */
export async function coreCommand(request) {
  const python = request.python ? await readyPython(request.python, request.signal) : await privatePython(request)
  return [python, '-I', '-X', 'utf8', '-m', 'gatescope']
}

/** @type {(python: string, signal: AbortSignal) => Promise<string>} */
async function readyPython(python, signal) {
  const found = await inspectPython([python], signal)
  if (!found) throw new Fault('PYTHON_UNUSABLE', { python })
  if (found.hasCore) return found.executable
  const command = `${quote(found.executable)} -m pip install ${quote(PACKAGE_ROOT)}`
  throw new Fault('CORE_NOT_INSTALLED', { python, command })
}

/** @param {Request} request */
async function privatePython({ requirements = [], signal, onBuild }) {
  const [interpreter, sources] = await Promise.all([findPython(signal), readSources()])
  const recipe = { interpreter, sources, requirements, pluginSources: await localPluginSources(requirements) }
  const folder = await findOrBuild(environmentKey(recipe), (emptyFolder) => {
    onBuild?.()
    return install(recipe, emptyFolder, signal)
  })
  return pythonIn(folder)
}

/** @param {string} path to be pasted into the user's shell */
function quote(path) {
  if (WINDOWS) return /^[\w.:\\-]+$/.test(path) ? path : `"${path}"`
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`
}
