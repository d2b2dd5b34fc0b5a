// Finds a Python that is new enough.
import { run, WINDOWS } from '../child.js'
import { Fault } from '../faults.js'
import { PACKAGE_ROOT } from './sources.js'

/**
 * @typedef {object} Interpreter
 * @property {string} executable
 * @property {string} base the installation behind any shim, link or activated venv
 * @property {string} version
 * @property {boolean} hasCore
 */

const CANDIDATES = [
  ['python3'],
  ['python'],
  ...(WINDOWS ? [['py', '-3']] : []),
  ...[13, 12, 11, 14, 15].map((minor) => [`python3.${minor}`]), // Supported versions first.
]

const REPORT_MARK = 'gatescope-interpreter:'
const REPORT_SCRIPT = `
import importlib.util, json, os, sys
assert sys.version_info >= (3, 11)
print("${REPORT_MARK}" + json.dumps({
    "executable": sys.executable,
    "base": os.path.realpath(sys._base_executable),
    "version": sys.version,
    "hasCore": importlib.util.find_spec("gatescope") is not None,
}))`

/** @param {AbortSignal} signal */
export async function findPython(signal) {
  for (const command of CANDIDATES) {
    const found = await inspectPython(command, signal)
    if (found) return found
  }
  throw new Fault('PYTHON_NOT_FOUND')
}

/**
 * @param {string[]} command
 * @param {AbortSignal} signal
 * @returns {Promise<Interpreter | undefined>} undefined unless it runs as Python 3.11 or later
 */
export async function inspectPython(command, signal) {
  // Away from the user's project, which could otherwise choose the program that runs.
  const options = { cwd: PACKAGE_ROOT, signal, limitMs: 60_000 }
  const { ok, stdout } = await run([...command, '-I', '-c', REPORT_SCRIPT], options)
  const report = stdout.match(`${REPORT_MARK}(.+)`)
  return ok && report ? JSON.parse(report[1]) : undefined
}
