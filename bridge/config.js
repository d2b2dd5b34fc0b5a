// The plugin's config. A user's patch row replaces it whole, so the defaults live here.
import { basename, isAbsolute, resolve } from 'node:path'
import { MESSAGES } from './messages.js'

/** @import { Language } from './messages.js' */
/** @typedef {{python?: string, toolPrefix: string, language: Language}} Config */

/** @type {Record<keyof Config, (value: string) => boolean>} */
const ACCEPTS = {
  python: (value) => isAbsolute(value) || isCommandName(value),
  toolPrefix: (value) => /^[\w-]{0,32}$/.test(value),
  language: (value) => ['auto', 'en', 'zh'].includes(value),
}

/**
 * @param {unknown} raw
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Config}
 */
export function readConfig(raw, env = process.env) {
  const words = MESSAGES[systemLanguage(env)].config
  const given = raw ?? {}
  if (typeof given !== 'object' || Array.isArray(given)) throw new Error(words.notAMapping)

  for (const [key, value] of Object.entries(given)) {
    if (!isKey(key)) throw new Error(words.unknownKey(key, Object.keys(ACCEPTS)))
    if (typeof value !== 'string' || !ACCEPTS[key](value)) {
      throw new Error(words.badValue(key, words.expected[key], JSON.stringify(value)))
    }
  }

  /** @type {{python?: string, toolPrefix?: string, language?: Language | 'auto'}} */
  const { python = pythonVariable(env), toolPrefix = 'gatescope_', language = 'auto' } = given
  return { python, toolPrefix, language: language === 'auto' ? systemLanguage(env) : language }
}

/**
 * @param {string} key
 * @returns {key is keyof Config}
 */
const isKey = (key) => Object.hasOwn(ACCEPTS, key)

/** @param {string} value */
const isCommandName = (value) => value.trim() !== '' && basename(value) === value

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
