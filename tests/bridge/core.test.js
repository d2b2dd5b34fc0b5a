// The bridge against the real core, with unruly_plugin.py installed beside it.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { beforeEach, test } from 'node:test'
import { Core } from '../../bridge/core.js'
import { PACKAGE_ROOT } from '../../bridge/environment/sources.js'
import { bareVenv, enterHome, evaluate, isAlive, load, newFolder, until } from './support.js'

const python = pythonWithUnrulyPlugin()
beforeEach(() => enterHome())

function pythonWithUnrulyPlugin() {
  const askForPackages = 'import sysconfig; print(sysconfig.get_path("purelib"))'
  const scratchPython = bareVenv()
  const packages = evaluate(askForPackages, scratchPython)
  const files = {
    'core.pth': `import site; site.addsitedir(${JSON.stringify(evaluate(askForPackages))})`,
    'noise.pth': 'import os; os.write(1, b"printed at start-up\\n42\\n")',
    'unruly_plugin.py': fs.readFileSync(new URL('unruly_plugin.py', import.meta.url)),
    'unruly-1.dist-info/METADATA': 'Metadata-Version: 2.1\nName: unruly\nVersion: 1',
    'unruly-1.dist-info/entry_points.txt': '[gatescope]\nunruly = unruly_plugin',
  }
  fs.mkdirSync(join(packages, 'unruly-1.dist-info'))
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(packages, name), content)
  return scratchPython
}

/** Starts a check that should PASS, by relative paths in a session folder of its own. */
function check(plugin, format, signal) {
  const cwd = newFolder()
  const rule = { metric: 'faithfulness', unit: 'ratio', operator: 'gte', threshold: 0.8 }
  const policy = { schema_version: 'GatePolicyV2', aggregation: 'mean', population: 'all_provided_rows', rules: [rule] }
  fs.writeFileSync(join(cwd, 'policy.json'), JSON.stringify(policy))
  fs.writeFileSync(join(cwd, 'scores.json'), JSON.stringify([{ user_input: 'Why?', faithfulness: 0.9 }]))
  const agent = { session: { id: 'session-1', header: { cwd } } }
  return {
    answer: plugin.call('gate_check', { archive_path: 'scores.json', policy_path: 'policy.json', format }, { agent, signal }),
    noted: (name) => until(() => fs.existsSync(join(cwd, name))).then(() => Number(fs.readFileSync(join(cwd, name)))),
    release: () => fs.writeFileSync(join(cwd, 'release'), ''),
  }
}

test('every tool in the catalog is registered under the prefix, unless its group is off', (t) => {
  const catalog = JSON.parse(fs.readFileSync(join(PACKAGE_ROOT, 'schemas/tools.json'))).tools
  const few = load(t, { python, groups: { scores: false, sessions: false } })
  assert.deepEqual([...few.tools.keys()], ['gatescope_gate_bind', 'gatescope_gate_complete', 'gatescope_doctor'])
  const { tools } = load(t, { python, toolPrefix: 'veriscope_', groups: { authoring: true } })
  assert.deepEqual([...tools.keys()], catalog.map(({ name }) => `veriscope_${name}`))
  assert.ok(tools.get('veriscope_gate_check').parameters.required.includes('policy_path'))
})

test('the model sees the text and the card gets the value, whatever a plugin prints', async (t) => {
  const plugin = load(t, { python })
  const value = await check(plugin, 'noisy').answer
  assert.equal(value.verdict, 'PASS', value.text)
  const { render, presentationMeta } = plugin.tools.get('gatescope_gate_check').output
  assert.match(render({}, value)[0].text, new RegExp(`^PASS.*${value.run_id}`, 's'))
  assert.equal(presentationMeta({}, value).run_id, value.run_id)
})

test("the core is told the session's current folder and the language", async (t) => {
  const moved = newFolder()
  const plugin = load(t, { python, language: 'zh' }, { workingDirectory: { get: () => moved } })
  const { verdict, text } = await check(plugin).answer
  assert.equal(verdict, 'REVIEW')
  assert.ok(text.includes(join(moved, 'policy.json')) && text.includes('原因：'), text)
})

test('a slow call does not hold up a quick one in the same core', async (t) => {
  const plugin = load(t, { python })
  const slow = check(plugin, 'slow')
  const quick = check(plugin, 'noisy')
  assert.equal((await quick.answer).verdict, 'PASS')
  assert.equal(await quick.noted('pid'), await slow.noted('pid'))
  slow.release()
  assert.equal((await slow.answer).verdict, 'PASS')
})

test('cancelling stops the work in the core, which lives on', async (t) => {
  const plugin = load(t, { python })
  const caller = new AbortController()
  const slow = check(plugin, 'slow', caller.signal)
  const pid = await slow.noted('pid')
  caller.abort()
  await assert.rejects(slow.answer, { name: 'AbortError' })
  await slow.noted('stopped')
  assert.deepEqual((await plugin.call('gate_list')).items, [])
  assert.ok(isAlive(pid))
})

test('a core that dies fails every pending call, and the next call starts another', async (t) => {
  const plugin = load(t, { python })
  const bystander = check(plugin, 'slow')
  await bystander.noted('pid')
  for (const review of await Promise.all([bystander.answer, check(plugin, 'crashing').answer])) {
    assert.deepEqual(review.reason_codes, ['CORE_DIED'])
    assert.match(review.text, /^REVIEW\nWhy: .*exit 7.*last words\nNext: /)
  }
  const [first, second] = [check(plugin, 'noisy'), check(plugin, 'noisy')]
  assert.deepEqual([(await first.answer).verdict, (await second.answer).verdict], ['PASS', 'PASS'])
  assert.equal(await first.noted('pid'), await second.noted('pid'))
})

test('disposal ends a stuck core and its children, and starts no other', async (t) => {
  const plugin = load(t, { python })
  const stuck = check(plugin, 'stuck')
  const [pid, helper] = [await stuck.noted('pid'), await stuck.noted('helper')]
  await plugin.dispose()
  assert.ok(!isAlive(pid))
  await until(() => !isAlive(helper))
  assert.deepEqual((await stuck.answer).reason_codes, ['STOPPED'])
  assert.deepEqual((await plugin.call('gate_list')).reason_codes, ['STOPPED'])
})

test('oversized or absurdly nested arguments are refused, and the next call works', async (t) => {
  const { call } = load(t, { python })
  const oversized = await call('gate_status', { run_id: '评'.repeat(3_000_000) })
  assert.deepEqual(oversized.reason_codes, ['REQUEST_TOO_LARGE'])
  const nested = await call('gate_status', { run_id: JSON.parse('['.repeat(2000) + ']'.repeat(2000)) })
  assert.match(nested.text, /^REVIEW/)
  assert.deepEqual((await call('gate_list')).items, [])
})

test('a method that the core lacks is a fault, not a wait', async (t) => {
  const core = new Core({ python })
  t.after(() => core.dispose())
  await assert.rejects(core.call('from_a_newer_plugin', {}), { code: 'CORE_ERROR' })
})
