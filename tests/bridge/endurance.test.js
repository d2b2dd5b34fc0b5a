import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { PACKAGE_ROOT } from '../../bridge/environment/sources.js'
import { enterHome, load, POSIX_ONLY, PYTHON } from './support.js'

const FILES = { archive_path: 'scores.json', policy_path: 'policy.json' }
const execution = { agent: { session: { id: 'session-1', header: { cwd: join(PACKAGE_ROOT, 'examples/ragas') } } } }

function core() {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'ppid=,pid=,rss=,args='], { encoding: 'utf8' })
  const rows = table.split('\n').map((row) => row.trim().split(/\s+/))
  const [, pid, kilobytes] = rows.find((row) => Number(row[0]) === process.pid && row.at(-1) === 'rpc')
  return { pid, megabytes: kilobytes / 1024 }
}

test('a thousand mixed calls are each answered by one core whose memory stays flat', POSIX_ONLY, async (t) => {
  enterHome()
  const plugin = load(t, { python: PYTHON })
  const call = (name, args) => plugin.call(name, args, execution)

  async function tenCalls() {
    const { run_id } = await call('gate_check', FILES)
    const answers = await Promise.all([
      call('gate_status', { run_id }),
      call('gate_status', { run_id: 'no such run' }),
      call('gate_check', { ...FILES, archive_path: 'policy.json' }),
      call('gate_check', { unknown: true }),
      call('gate_replay', { result_path: '../veriscope/result.json', faith: 1 }),
      call('gate_export', { run_id, format: 'md' }),
      call('score_summary', { path: 'scores.json' }),
      call('list_sessions', {}),
      call('session_audit', {}),
    ])
    const verdicts = answers.map(({ verdict }) => verdict ?? '-').join(' ')
    assert.equal(verdicts, 'PASS REVIEW REVIEW REVIEW FAIL - - - REVIEW')
  }

  for (let round = 0; round < 20; round++) await tenCalls()
  const warm = core()
  for (let round = 20; round < 100; round++) await tenCalls()
  const end = core()
  t.diagnostic(`core: ${warm.megabytes.toFixed(1)} MB after 200 calls, ${end.megabytes.toFixed(1)} MB after 1,000`)
  assert.equal(end.pid, warm.pid)
  assert.ok(end.megabytes < warm.megabytes + 10)
})
