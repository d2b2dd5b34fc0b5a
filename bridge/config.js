// The plugin's config. A user's patch row replaces it whole, so the defaults live here.
import { basename, isAbsolute, resolve } from 'node:path'
import { MESSAGES } from './messages.js'

/** @import { Language } from './messages.js' */
/**
 * @typedef {object} Config
 * @property {string} [python]
 * @property {string[]} plugins
 * @property {string} toolPrefix
 * @property {Record<string, boolean>} groups
 * @property {boolean} authoringWrites
 * @property {boolean} allProjects
 * @property {'off' | 'remind' | 'enforce'} guard
 * @property {'fail' | 'review'} sendBackOn
 * @property {boolean} verdictLine
 * @property {'off' | 'remind'} completionMode
 * @property {Language} language
 */

const GROUPS = { scores: true, sessions: true, tasks: true, system: true, authoring: false }

/** @type {(...choices: unknown[]) => (value: unknown) => boolean} */
const oneOf =
  (...choices) =>
  (value) =>
    choices.includes(value)

const isSwitch = oneOf(true, false)

/** @type {Record<keyof Config, (value: unknown) => boolean>} */
const ACCEPTS = {
  python: (value) => typeof value === 'string' && (isAbsolute(value) || isCommandName(value)),
  plugins: (value) => Array.isArray(value) && value.every(isRequirement),
  toolPrefix: (value) => typeof value === 'string' && /^[\w-]{0,32}$/.test(value),
  groups: (value) =>
    isMapping(value) && Object.entries(value).every(([name, on]) => Object.hasOwn(GROUPS, name) && isSwitch(on)),
  authoringWrites: isSwitch,
  allProjects: isSwitch,
  guard: oneOf('off', 'remind', 'enforce'),
  sendBackOn: oneOf('fail', 'review'),
  verdictLine: isSwitch,
  completionMode: oneOf('off', 'remind'),
  language: oneOf('auto', 'en', 'zh'),
}

/**
 * @param {unknown} raw
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Config}
 */
export function readConfig(raw, env = process.env) {
  const words = MESSAGES[systemLanguage(env)].config
  const mapping = raw ?? {}
  if (!isMapping(mapping)) throw new Error(words.notAMapping)

  for (const [key, value] of Object.entries(mapping)) {
    if (!isKey(key)) throw new Error(words.unknownKey(key, Object.keys(ACCEPTS)))
    if (!ACCEPTS[key](value)) throw new Error(words.badValue(key, words.expected[key], JSON.stringify(value)))
  }

  /** @type {Partial<Omit<Config, 'language'>> & {language?: Language | 'auto'}} */
  const { python, plugins = [], groups, language = 'auto', ...rest } = mapping
  if (python && plugins.length) throw new Error(words.pluginsNeedPrivatePython)
  return {
    toolPrefix: 'gatescope_',
    authoringWrites: false,
    allProjects: false,
    guard: 'off',
    sendBackOn: 'fail',
    verdictLine: true,
    completionMode: 'off',
    ...rest,
    python: plugins.length ? undefined : (python ?? pythonVariable(env)),
    plugins,
    groups: { ...GROUPS, ...groups },
    language: language === 'auto' ? systemLanguage(env) : language,
  }
}

/**
 * @param {string} key
 * @returns {key is keyof Config}
 */
const isKey = (key) => Object.hasOwn(ACCEPTS, key)

/**
 * @param {unknown} value
 * @returns {value is object}
 */
const isMapping = (value) => typeof value === 'object' && value !== null && !Array.isArray(value)

/** @param {string} value */
const isCommandName = (value) => value.trim() !== '' && basename(value) === value

/**
 * Neither an installer's option nor a relative path, which would be read from the build's own folder.
 * @param {unknown} value
 */
const isRequirement = (value) =>
  typeof value === 'string' && (isAbsolute(value) || /^[a-z\d]([^/\\]*$|.*:\/\/)/i.test(value))

/** @param {NodeJS.ProcessEnv} env */
function pythonVariable({ GATESCOPE_PYTHON: python }) {
  if (!python) return undefined
  return isCommandName(python) ? python : resolve(python)
}

/** @type {(env: NodeJS.ProcessEnv) => Language} */
function systemLanguage(env) {
  const locale = env.GATESCOPE_LANG || env.LC_ALL || env.LC_MESSAGES || env.LANG || ''
  return /^zh/i.test(locale) ? 'zh' : 'en'
}
