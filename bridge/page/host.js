// What the other modules need of DSH's page: its React, its language, and the way to the plugin's host side.
import { label } from './words.js'

/**
 * @typedef {Record<string, any>} Json
 * @typedef {(key: string, facts?: Json) => string} Say
 */

const PATIENCE_MS = 60_000

/** @type {any} */
export let React
/** @type {(type: unknown, props?: Json | null, ...children: unknown[]) => object} */
export let h
/** @type {any} */
let host

/** @type {(pageHost: any, pageReact: any) => void} */
export function attach(pageHost, pageReact) {
  host = pageHost
  React = pageReact
  h = React.createElement
}

export const pageLanguage = () => (host.locale.getSnapshot().active.startsWith('zh') ? 'zh' : 'en')

/** @type {(listener: () => void) => () => void} */
export const onLanguage = (listener) => host.locale.subscribe(listener)

/** @returns {[Say, 'en' | 'zh']} */
export function useWords() {
  /** @type {'en' | 'zh'} */
  const language = React.useSyncExternalStore(onLanguage, pageLanguage)
  return [(key, facts = {}) => label(key, language).replace(/\{(\w+)\}/g, (_, name) => facts[name]), language]
}

const ALWAYS_CONNECTED = { subscribe: () => () => {}, getSnapshot: () => 'connected' } // DSH 0.1.0 does not say.

/** @returns {boolean} */
export function useIsConnected() {
  const { subscribe, getSnapshot } = host.connection.state ?? ALWAYS_CONNECTED
  return React.useSyncExternalStore(subscribe, getSnapshot) === 'connected'
}

/** @type {(question: Json) => Promise<any>} web/route.js answers. */
export async function ask(question) {
  const signal = AbortSignal.timeout(PATIENCE_MS)
  const headers = { 'content-type': 'application/json' }
  const reply = await fetch('api/gatescope.card', { method: 'POST', headers, body: JSON.stringify(question), signal })
  if (reply.status === 404) return (await host.connection.rpc.call('/gatescope', 'card', question)).value // DSH 0.1.0
  if (!reply.ok) throw new Error(String(reply.status))
  return reply.json()
}
