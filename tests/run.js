// `npm test`: hands over to run.py under whatever name Python has on this system.
import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { findPython } from '../bridge/environment/interpreter.js'
import { asReview } from '../bridge/faults.js'

try {
  const { executable } = await findPython(new AbortController().signal)
  const runner = fileURLToPath(new URL('run.py', import.meta.url))
  process.exitCode = spawnSync(executable, [runner, ...process.argv.slice(2)], { stdio: 'inherit' }).status ?? 1
} catch (error) {
  console.error(asReview(error, 'en').text)
  process.exitCode = 2
}
