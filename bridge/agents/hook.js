// The hook of the Claude Code and Codex plugins: `gatescope hook`, in the package's own Python environment.
// Finding that environment means hashing the package, so it is done when a session starts, and remembered.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const EXIT_BROKEN_HOOK = 1 // An agent reads 2 as "block this call".

// Both agents give a plugin a folder of its own. Without one, each call finds the environment anew.
const { CLAUDE_PLUGIN_DATA: data, GATESCOPE_HOOK_OPTIONS: options = '' } = process.env
const memory = data && join(data, 'core.json')

const command = (process.argv[2] === 'start' ? undefined : remembered()) ?? (await setUp())
if (command.length) {
  const [program, ...args] = [...command, 'hook', ...options.split(/\s+/).filter(Boolean)]
  process.exitCode = spawnSync(program, args, { stdio: 'inherit', windowsHide: true }).status === 0 ? 0 : EXIT_BROKEN_HOOK
}

/** @returns {string[] | undefined} empty if set-up failed, which is not tried again before the next session */
function remembered() {
  try {
    const { script, command: found } = JSON.parse(readFileSync(String(memory), 'utf8'))
    return script === import.meta.url && (!found.length || existsSync(found[0])) ? found : undefined
  } catch {
    return undefined
  }
}

async function setUp() {
  const { bundledCommand } = await import('../environment/bundled.js')
  const { asReview } = await import('../faults.js')
  const { readConfig } = await import('../config.js')
  const { MESSAGES } = await import('../messages.js')
  const found = await bundledCommand().catch((error) => {
    const earlier = remembered()
    if (earlier?.length) return earlier // Other sessions may be running on it.
    const { language } = readConfig({})
    const { reasons, next_step } = asReview(error, language)
    console.log(JSON.stringify({ systemMessage: MESSAGES[language].guard.absent(`${reasons[0]} ${next_step}`) }))
    return []
  })
  if (memory) {
    mkdirSync(dirname(memory), { recursive: true })
    writeFileSync(memory, JSON.stringify({ script: import.meta.url, command: found }))
  }
  return found
}
