import assert from 'node:assert/strict'
import { once } from 'node:events'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { enterHome, newFolder, POSIX_ONLY, PYTHON, runBin, startBin } from './support.js'

const LIST_REQUEST = JSON.stringify({
  jsonrpc: '2.0',
  id: 7,
  method: 'gate_list',
  params: { arguments: {}, context: { session_id: null, cwd: null, language: 'en' } },
})

test("the user's folder and PYTHONPATH cannot shadow the core", async () => {
  const cwd = newFolder()
  fs.writeFileSync(join(cwd, 'gatescope.py'), 'raise SystemExit(9)')
  enterHome({ GATESCOPE_PYTHON: PYTHON, PYTHONPATH: cwd })
  const { stdout, code } = await runBin(['list', '--json'], { cwd })
  assert.deepEqual([JSON.parse(stdout).items, code], [[], 0])
})

test('arguments reach Python as typed, and its exit code comes back', async () => {
  enterHome({ GATESCOPE_PYTHON: PYTHON })
  const { stderr, code } = await runBin(['没有 $such; command'])
  assert.ok(stderr.includes('没有 $such; command'), stderr)
  assert.equal(code, 2)
})

test('failed set-up exits 2 with the fix, as one JSON document if asked', async () => {
  enterHome({ PATH: newFolder() })
  const plain = await runBin(['list'])
  assert.deepEqual([plain.code, plain.stdout], [2, ''])
  assert.match(plain.stderr, /^REVIEW\nWhy: .+\nNext: Install Python/)

  const json = await runBin(['list', '--json'])
  const { verdict, reason_codes } = JSON.parse(json.stdout)
  assert.deepEqual([json.code, verdict, reason_codes], [2, 'REVIEW', ['PYTHON_NOT_FOUND']])
})

test('stdin reaches Python, and so does a signal', POSIX_ONLY, async () => {
  enterHome({ GATESCOPE_PYTHON: PYTHON })
  const { child, finished } = startBin(['rpc'])
  child.stdin.write(`${LIST_REQUEST}\n`)
  await once(child.stdout, 'readable')
  child.kill('SIGTERM')
  const { stdout, signal } = await finished
  assert.deepEqual([JSON.parse(stdout).id, signal], [7, 'SIGTERM'])
})
