// These build real environments, so they need the package index.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import fs from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { test } from 'node:test'
import { pythonIn } from '../../bridge/environment/install.js'
import { PACKAGE_ROOT } from '../../bridge/environment/sources.js'
import { dataFolder } from '../../bridge/environment/store.js'
import { bareVenv, enterHome, load, newFolder, POSIX_ONLY, PYTHON, runBin, startBin, until } from './support.js'

const UV = join(PACKAGE_ROOT, '.cache/uv/bin/uv') // From `npm test -- setup`.

function pathWith(programs) {
  const folder = newFolder()
  for (const [name, target] of Object.entries(programs)) fs.symlinkSync(fs.realpathSync(target), join(folder, name))
  return folder
}

function builds() {
  const store = join(dataFolder(), 'environments')
  const inside = (folder) => fs.readdirSync(folder).map((name) => join(folder, name))
  return fs.existsSync(store) ? inside(store).flatMap(inside) : []
}

/** A loopback package index that accepts connections and never answers. */
async function silentIndex(t) {
  const sockets = []
  const server = createServer((socket) => sockets.push(socket.on('error', () => {}).resume()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => {
    server.close()
    for (const socket of sockets) socket.destroy()
  }
  t.after(close)
  const url = `http://127.0.0.1:${server.address().port}/simple`
  const variables = { PIP_INDEX_URL: url, PIP_FIND_LINKS: '', PIP_RETRIES: '0', UV_DEFAULT_INDEX: url, UV_HTTP_RETRIES: '0' }
  return { sockets, close, variables }
}

function copyOfPackage() {
  const root = newFolder()
  const { files } = JSON.parse(fs.readFileSync(join(PACKAGE_ROOT, 'package.json')))
  const entries = [...files, 'package.json', 'README.md', 'LICENSE'].filter((entry) => !entry.startsWith('!'))
  for (const entry of entries) fs.cpSync(join(PACKAGE_ROOT, entry), join(root, entry), { recursive: true })
  return root
}

const listing = (folder) => fs.readdirSync(folder, { recursive: true }).sort()

function installerOf(build) {
  const record = listing(build).find((path) => /gatescope-.*INSTALLER$/.test(path))
  return fs.readFileSync(join(build, record), 'utf8').trim()
}

test('with no Python the tools still load and give the fix', async (t) => {
  enterHome({ PATH: newFolder() })
  const { text, ...review } = await load(t).call('gate_list')
  assert.deepEqual(review.reason_codes, ['PYTHON_NOT_FOUND'])
  assert.deepEqual([review.verdict, review.gate_passed, review.run_id], ['REVIEW', null, null])
  assert.equal(text, `REVIEW\nWhy: ${review.reasons[0]}\nNext: ${review.next_step}`)
  assert.match(review.next_step, /Install Python 3\.11/)
  assert.match((await load(t, { language: 'zh' }).call('gate_list')).text, /^REVIEW\n原因：.+\n下一步：安装 Python/)
})

test('a named Python that does not run, or lacks the core, is named with the fix', async (t) => {
  const missing = join(enterHome(), 'python')
  const unusable = await load(t, { python: missing }).call('gate_list')
  assert.deepEqual(unusable.reason_codes, ['PYTHON_UNUSABLE'])
  assert.ok(unusable.text.includes(missing))

  const bare = bareVenv()
  const lacking = await load(t, { python: bare }).call('gate_list')
  assert.deepEqual(lacking.reason_codes, ['CORE_NOT_INSTALLED'])
  assert.ok(lacking.next_step.replace(/['"]/g, '').endsWith(`${bare} -m pip install ${PACKAGE_ROOT}`))
})

test('a data folder that cannot be made is named', POSIX_ONLY, async (t) => {
  const file = join(newFolder(), 'a file')
  fs.writeFileSync(file, '')
  enterHome({ PATH: pathWith({ python3: PYTHON }), XDG_DATA_HOME: file })
  const review = await load(t).call('gate_list')
  assert.deepEqual(review.reason_codes, ['DATA_FOLDER_UNUSABLE'])
  assert.ok(review.text.includes(file))
})

test('pip builds the environment when there is no uv, and a cancelled call does not stop it', POSIX_ONLY, async (t) => {
  enterHome({ PATH: pathWith({ 'python3.11': PYTHON }) })
  const { call } = load(t)
  const impatient = new AbortController()
  const cancelled = call('gate_list', {}, { signal: impatient.signal })
  const [build] = await until(() => builds().length > 0 && builds())
  impatient.abort()
  await assert.rejects(cancelled, { name: 'AbortError' })

  assert.deepEqual((await call('gate_list')).items, [])
  assert.deepEqual(builds(), [build])
  assert.equal(installerOf(build), 'pip')
})

test('after a host is killed half-way, two that start together share one uv build', POSIX_ONLY, async (t) => {
  enterHome({ PATH: pathWith({ python3: PYTHON, uv: UV }) })
  const root = copyOfPackage()
  const before = listing(root)

  const index = await silentIndex(t)
  const victim = startBin(['list'], { root, env: { ...process.env, ...index.variables } })
  await until(() => index.sockets.length)
  victim.child.kill('SIGKILL')
  await victim.finished
  index.close()
  const [halfBuilt] = builds()
  assert.ok(fs.existsSync(pythonIn(halfBuilt)))

  const list = () => runBin(['list', '--json'], { root })
  for (const { stdout, stderr } of await Promise.all([list(), list()])) {
    assert.deepEqual(JSON.parse(stdout).items, [], stdout)
    assert.match(stderr, /Setting up/)
  }
  const build = builds().find((folder) => folder !== halfBuilt)
  assert.equal(installerOf(build), 'uv')
  assert.ok(listing(build).some((path) => /pydantic.__pycache__.mypy/.test(path)), 'a module never imported has bytecode')
  assert.deepEqual(listing(root), before)

  // The same code in another place needs neither the index nor the folder it was built from.
  fs.rmSync(root, { recursive: true })
  Object.assign(process.env, index.variables)
  assert.deepEqual((await load(t).call('gate_list')).items, [])
})

test('a failing index gives the fix and leaves nothing; the next call tries again', POSIX_ONLY, async (t) => {
  const index = await silentIndex(t)
  index.close()
  enterHome({ PATH: pathWith({ python3: PYTHON, uv: UV }), ...index.variables })
  const { call } = load(t)
  const review = await call('gate_list')
  assert.deepEqual(review.reason_codes, ['INSTALL_FAILED'])
  assert.match(review.text, /127\.0\.0\.1.*\nNext: .*UV_DEFAULT_INDEX/)
  assert.deepEqual(builds(), [])

  enterHome({ PATH: process.env.PATH })
  assert.deepEqual((await call('gate_list')).items, [])
})

test('set-up starts at load, and disposal ends it down to the processes that pip started', POSIX_ONLY, async (t) => {
  const index = await silentIndex(t)
  enterHome({ PATH: pathWith({ python3: PYTHON }), ...index.variables })
  const { call, dispose } = load(t)
  await until(() => index.sockets.length)
  const waiting = call('gate_list')
  await dispose()
  assert.deepEqual((await waiting).reason_codes, ['STOPPED'])
  assert.deepEqual(builds(), [])
  await until(() => index.sockets.every((socket) => socket.closed))
})
