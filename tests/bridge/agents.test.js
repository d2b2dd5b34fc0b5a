// The plugins for Claude Code and Codex, without either. tests/agents installs them into the real ones.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { PACKAGE_ROOT } from '../../bridge/environment/sources.js'
import { enterHome, newFolder, PYTHON } from './support.js'

const read = (path) => JSON.parse(fs.readFileSync(join(PACKAGE_ROOT, path)))

function hook(payload, ...args) {
  const script = join(PACKAGE_ROOT, 'bridge/agents/hook.js')
  const { status, stdout } = spawnSync(process.execPath, [script, ...args], { input: JSON.stringify(payload), encoding: 'utf8' })
  return { status, answer: JSON.parse(stdout || '{}') }
}

function forbiddenCall() {
  const cwd = newFolder()
  const rules = [{ id: 'no-way', archetype: 'forbidden-command', severity: 'fail', params: { commands: ['touch'] } }]
  fs.mkdirSync(join(cwd, '.gatescope'))
  fs.writeFileSync(join(cwd, '.gatescope/workspace-model.json'), JSON.stringify({ schema_version: 1, rules }))
  return { hook_event_name: 'PreToolUse', session_id: 'one', cwd, tool_name: 'Bash', tool_input: { command: 'touch it' } }
}

test('each manifest has the version of the package, and names files that exist', () => {
  for (const agent of ['.claude-plugin', '.codex-plugin']) {
    const manifest = read(`${agent}/plugin.json`)
    assert.equal(manifest.version, read('package.json').version)
    const files = JSON.stringify([manifest, read(manifest.hooks)]).match(/bridge\/[\w./-]+/g)
    assert.deepEqual(files.filter((file) => !fs.existsSync(join(PACKAGE_ROOT, file))), [])
  }
})

test('a failed set-up is told once, blocks nothing, and is tried again by the next session', () => {
  const data = join(newFolder(), 'data')
  enterHome({ CLAUDE_PLUGIN_DATA: data, GATESCOPE_PYTHON: join(data, 'python'), GATESCOPE_HOOK_OPTIONS: '--no-resident' })
  const call = forbiddenCall()
  const start = { ...call, hook_event_name: 'SessionStart' }
  assert.match(hook(start, 'start').answer.systemMessage, /not judging this session.*does not run as Python/)
  process.env.GATESCOPE_PYTHON = PYTHON
  assert.deepEqual(hook(call), { status: 0, answer: {} })

  assert.deepEqual(hook(start, 'start'), { status: 0, answer: {} })
  assert.equal(hook(call).answer.hookSpecificOutput.permissionDecision, 'deny')
  process.env.GATESCOPE_HOOK_OPTIONS = '--mode nonsense'
  assert.equal(hook(call).status, 1)
})
