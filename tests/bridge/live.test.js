// The guard's plumbing against the real core. tests/host has it in the real DSH.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { beforeEach, test } from 'node:test'
import { SET_UP_PATIENCE_MS } from '../../bridge/live/guard.js'
import { skill } from '../../bridge/skill.js'
import { enterHome, load, newFolder, POSIX_ONLY, PYTHON, until } from './support.js'

beforeEach(() => enterHome())

const RULE = { id: 'no-way', archetype: 'forbidden-command', severity: 'fail', params: { commands: ['touch'] } }

/** The plugin, and a session of it whose workspace forbids `touch`. */
function begin(t, config) {
  const cwd = newFolder()
  const model = join(cwd, '.gatescope/workspace-model.json')
  fs.mkdirSync(join(cwd, '.gatescope'))
  fs.writeFileSync(model, JSON.stringify({ schema_version: 1, rules: [RULE] }))
  let command
  const plugin = load(t, { python: PYTHON, ...config }, { commands: { register: (each) => (command = each) } })
  const session = { id: 'session-1', header: { version: 4, createdAt: 1, cwd }, events: [] }
  const agent = { session }
  function add(type, data) {
    session.events.push({ type, seq: session.events.length, time: Date.now(), data })
    plugin.emit('session/event', session, session.events.at(-1))
  }
  function run(line, output) {
    const callId = String(session.events.length)
    add('tool/call', { callId, name: 'bash', arguments: JSON.stringify({ command: line }) })
    add('tool/result', { message: { toolCallId: callId, content: [{ type: 'text', text: output }] } })
  }
  add('turn/start', { turn: 1 })
  add('user/message', { source: { kind: 'user' }, content: [{ type: 'text', text: 'Go.' }] })
  const touch = { name: 'bash', arguments: { command: 'touch it' }, agent }
  return {
    model,
    run,
    tryTouch: async () => (await plugin.emit('tools/pre-execute', touch, async () => ({ kind: 'allow' }))).kind,
    verdicts: (rawInput = '') => command.handler({ agent, rawInput }),
  }
}

test('with no guard the model is still pinned, and /gatescope takes in a history beyond the size of a request', async (t) => {
  const { model, run, verdicts } = begin(t, {})
  const pins = join(process.env.GATESCOPE_STATE_DIR, 'pins')
  await until(() => fs.existsSync(pins) && fs.readdirSync(pins).some((name) => name.endsWith('.json')))
  fs.rmSync(model)
  run('touch first', '评'.repeat(3 * 2 ** 20))
  for (let n = 0; n < 9; n++) run('ls', 'x'.repeat(2 ** 20))
  run('touch last', 'cut mid-emoji \ud83d')

  const { kind, text } = await verdicts()
  assert.equal(kind, 'success', text)
  assert.deepEqual(text.match(/touch \w+/g), ['touch first', 'touch last'])
  assert.equal((await verdicts('everything')).kind, 'error')
})

test('a slow core holds up one call, the person is told once, and the guard comes back', async (t) => {
  const told = t.mock.method(console, 'error', () => {})
  const { tryTouch, verdicts } = begin(t, { guard: 'enforce' })
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const waiting = tryTouch()
  t.mock.timers.tick(SET_UP_PATIENCE_MS) // The core is still starting.
  t.mock.timers.reset()
  assert.deepEqual([await waiting, await tryTouch()], ['allow', 'allow'])

  await verdicts()
  assert.equal(await tryTouch(), 'deny')
  assert.equal(told.mock.calls.filter((call) => /did not answer within/.test(call.arguments[0])).length, 1)
})

test('once a broken core has answered anything, the very next call is judged', POSIX_ONLY, async (t) => {
  t.mock.method(console, 'error', () => {})
  const python = join(newFolder(), 'python')
  const { tryTouch, verdicts } = begin(t, { guard: 'enforce', python })
  assert.deepEqual([await tryTouch(), (await verdicts()).kind], ['allow', 'error'])

  fs.writeFileSync(python, `#!/bin/sh\nexec "${PYTHON}" "$@"\n`, { mode: 0o755 })
  assert.deepEqual([(await verdicts()).kind, await tryTouch()], ['success', 'deny'])
})

test('the skill names only the tools that are offered', () => {
  const { content } = skill({ language: 'zh', toolPrefix: 'v_', groups: { scores: true } })
  assert.deepEqual(content.match(/v_\w+/g), ['v_gate_check', 'v_gate_status'])
})
