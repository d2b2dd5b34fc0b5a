import assert from 'node:assert/strict'
import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { WINDOWS } from '../../bridge/child.js'
import { pythonIn } from '../../bridge/environment/install.js'
import { environmentKey, readSources } from '../../bridge/environment/sources.js'
import { dataFolder, findOrBuild } from '../../bridge/environment/store.js'
import { enterHome, evaluate, newFolder, POSIX_ONLY } from './support.js'

async function build(folder) {
  fs.mkdirSync(dirname(pythonIn(folder)), { recursive: true })
  fs.writeFileSync(pythonIn(folder), '')
}

test('the data folder is the one that platformdirs names', { skip: WINDOWS && 'platformdirs asks the system' }, () => {
  for (const [platform, className] of [
    ['linux', 'unix.Unix'],
    ['darwin', 'macos.MacOS'],
  ]) {
    for (const variables of [{}, { XDG_DATA_HOME: newFolder() }, { XDG_DATA_HOME: '' }]) {
      enterHome(variables)
      const expected = evaluate(
        `from platformdirs import macos, unix; print(${className}("gatescope", appauthor=False).user_data_dir)`,
      )
      assert.equal(dataFolder({ env: process.env, platform }), expected)
    }
  }
})

test('the key follows code, constraints, requirements and interpreter, but not prose', async () => {
  const recipe = { interpreter: { base: 'a', version: '3.11' }, sources: await readSources(), requirements: [] }
  const edit = (edited) => ({
    sources: recipe.sources.map(({ path, bytes }) => ({ path, bytes: path === edited ? 'changed' : bytes })),
  })
  const changesKey = (change) => environmentKey({ ...recipe, ...change }) !== environmentKey(recipe)

  assert.ok(changesKey(edit('python_core/gatescope/__init__.py')))
  assert.ok(changesKey(edit('plugins/gatescope_builtin/__init__.py')))
  assert.ok(changesKey(edit('constraints.txt')))
  assert.ok(changesKey({ requirements: ['extra'] }))
  assert.ok(changesKey({ interpreter: { base: 'b', version: '3.11' } }))
  assert.ok(changesKey({ interpreter: { base: 'a', version: '3.12' } }))
  assert.ok(!changesKey(edit('README.md')))
})

test('a build that finishes second gives way to the first', async () => {
  enterHome()
  let first
  const second = await findOrBuild('key', async (folder) => {
    await build(folder)
    first = await findOrBuild('key', build)
    assert.notEqual(first, folder)
  })
  assert.equal(second, first)
  assert.equal(fs.readdirSync(dirname(first)).length, 1)
})

test('a finished build is reused until its Python is gone', async () => {
  enterHome()
  const first = await findOrBuild('key', build)
  assert.equal(await findOrBuild('key', assert.fail), first)
  fs.rmSync(pythonIn(first))
  assert.notEqual(await findOrBuild('key', build), first)
})

test('only builds that are both old and unfinished are swept', async () => {
  enterHome()
  const finished = await findOrBuild('older-key', build)
  const [abandoned, underWay] = ['a', 'b'].map((name) => fs.mkdtempSync(join(dirname(finished), name)))
  for (const folder of [finished, abandoned]) fs.utimesSync(folder, 0, 0)
  await findOrBuild('key', build)
  assert.deepEqual([finished, abandoned, underWay].map(fs.existsSync), [true, false, true])
})

test('the data folder is private', POSIX_ONLY, async () => {
  enterHome()
  await findOrBuild('key', build)
  assert.equal(fs.statSync(dataFolder()).mode & 0o777, 0o700)
})
