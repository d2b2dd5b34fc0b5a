// Scratch homes, scratch interpreters and a small host for the bridge's tests.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { WINDOWS } from '../../bridge/child.js'
import { pythonIn } from '../../bridge/environment/install.js'
import { PACKAGE_ROOT } from '../../bridge/environment/sources.js'
import { apply } from '../../bridge/index.js'

export const PYTHON =
  process.env.GATESCOPE_TEST_PYTHON ?? join(PACKAGE_ROOT, '.venv', WINDOWS ? 'Scripts/python.exe' : 'bin/python')
export const POSIX_ONLY = { skip: WINDOWS && 'needs POSIX signals and links' }

const INHERITED = /^(PATH|PATHEXT|SYSTEMROOT|TEMP|TMP|SSL_CERT_\w+|\w+_CA_BUNDLE|PIP_\w+|UV_\w+|\w+_PROXY)$/i
const cleanEnvironment = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)))
const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'gatescope-')))
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }))

export const newFolder = () => fs.mkdtempSync(join(scratch, '评测 folder '))

/** Gives this process, and so all that it starts, an empty home and a clean environment. */
export function enterHome(variables = {}) {
  const home = newFolder()
  for (const name of Object.keys(process.env)) delete process.env[name]
  Object.assign(process.env, cleanEnvironment, {
    HOME: home,
    USERPROFILE: home,
    GATESCOPE_STATE_DIR: join(home, 'state'),
    GATESCOPE_CONFIG_DIR: join(home, 'config'),
    ...variables,
  })
  return home
}

export function evaluate(script, python = PYTHON) {
  return execFileSync(python, ['-I', '-X', 'utf8', '-c', script], { encoding: 'utf8' }).trim()
}

/** An interpreter with no packages. */
export function bareVenv() {
  const folder = newFolder()
  execFileSync(PYTHON, ['-m', 'venv', '--without-pip', join(folder, 'venv')])
  return pythonIn(folder)
}

/** Loads the plugin as DSH does. The real DSH is driven in tests/host. */
export function load(t, config, services = {}) {
  const tools = new Map()
  const listeners = new Map()
  const disposers = []
  const host = {
    tools: { register: (tool) => tools.set(tool.name, tool) },
    effect: (start) => disposers.push(start()),
    get: (name) => services[name],
    inject: (names, use) => names.every((name) => name in services) && use(services),
    on: (event, listener) => listeners.set(event, [...(listeners.get(event) ?? []), listener]),
  }
  const dispose = () => Promise.all(disposers.map((disposer) => disposer()))
  t.after(dispose)
  apply(host, config)
  const call = (name, args = {}, execution = {}) => tools.get(`gatescope_${name}`).execute(args, execution)
  const emit = async (event, ...args) => (await Promise.all(listeners.get(event).map((each) => each(...args))))[0]
  return { tools, call, emit, dispose }
}

export function startBin(args, { root = PACKAGE_ROOT, ...options } = {}) {
  const child = spawn(process.execPath, [join(root, 'bridge/cli.js'), ...args], options)
  const finished = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [code, signal]]) => ({ stdout, stderr, code, signal }),
  )
  return { child, finished }
}

export const runBin = (args, options) => startBin(args, options).finished

/** The limit only keeps a broken test from hanging. */
export async function until(condition) {
  for (let tries = 0; tries < 3000; tries++) {
    const value = condition()
    if (value) return value
    await sleep(20)
  }
  throw new Error(`Never happened: ${condition}`)
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}
