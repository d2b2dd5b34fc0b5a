import assert from 'node:assert/strict'
import { resolve } from 'node:path'
import { test } from 'node:test'
import { readConfig } from '../../bridge/config.js'

test('no config gives the defaults', () => {
  for (const nothing of [undefined, null, {}]) {
    assert.deepEqual(readConfig(nothing, {}), {
      python: undefined,
      plugins: [],
      toolPrefix: 'gatescope_',
      groups: { scores: true, sessions: true, tasks: true, system: true, authoring: false },
      authoringWrites: false,
      allProjects: false,
      guard: 'off',
      sendBackOn: 'fail',
      verdictLine: true,
      completionMode: 'off',
      language: 'en',
    })
  }
})

for (const [key, value] of [
  ['toolprefix', 'x_'],
  ['constructor', 'x'],
  ['toolPrefix', 'has space'],
  ['toolPrefix', 'x'.repeat(33)],
  ['toolPrefix', null],
  ['python', 3.11],
  ['python', ''],
  ['python', '~/venv/bin/python'],
  ['language', 'fr'],
  ['plugins', 'acme'],
  ['plugins', ['--index-url=elsewhere']],
  ['plugins', ['./acme']],
  ['plugins', ['plugins/acme']],
  ['groups', ['scores']],
  ['groups', { score: false }],
  ['groups', { scores: 'no' }],
  ['authoringWrites', 'false'],
  ['allProjects', 'yes'],
  ['guard', true],
  ['completionMode', 'enforce'],
]) {
  test(`${key}: ${JSON.stringify(value)} is an error that names the key, in both languages`, () => {
    assert.throws(() => readConfig({ [key]: value }, {}), new RegExp(`config .*"${key}"`))
    assert.throws(() => readConfig({ [key]: value }, { LANG: 'zh_CN' }), new RegExp(`配置项 "${key}"`))
  })
}

test('config that is not a mapping is an error', () => {
  for (const config of ['python3', ['python3']]) assert.throws(() => readConfig(config, {}), /mapping/)
})

test('config "python" outranks GATESCOPE_PYTHON, which may be relative to where it was typed', () => {
  const env = { GATESCOPE_PYTHON: 'venv/bin/python' }
  assert.equal(readConfig({ python: 'python3' }, env).python, 'python3')
  assert.equal(readConfig({}, env).python, resolve('venv/bin/python'))
})

test('plugins go into the private environment, never into an interpreter that the user named', () => {
  const plugins = ['acme-rules>=1.2', resolve('acme'), 'acme @ git+https://example.org/acme']
  assert.equal(readConfig({ plugins }, { GATESCOPE_PYTHON: 'python3' }).python, undefined)
  assert.throws(() => readConfig({ plugins, python: 'python3' }, {}), /"plugins" cannot go with "python"/)
})

test('the first language setting present decides', () => {
  for (const [language, env, expected] of [
    ['en', { GATESCOPE_LANG: 'zh' }, 'en'],
    ['auto', { GATESCOPE_LANG: 'en', LC_ALL: 'zh_CN.UTF-8' }, 'en'],
    ['auto', { LC_ALL: 'C', LANG: 'zh_CN.UTF-8' }, 'en'],
    ['auto', { LC_ALL: '', LC_MESSAGES: 'zh_CN', LANG: 'en_US' }, 'zh'],
    ['auto', { LANG: 'zh_CN.UTF-8' }, 'zh'],
  ]) {
    assert.equal(readConfig({ language }, env).language, expected, JSON.stringify(env))
  }
})
