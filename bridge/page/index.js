// Puts Gatescope's views into the slots of DSH's page.
import { ask, attach, onLanguage, pageLanguage } from './host.js'
import { Settings } from './settings.js'
import { recheckAll } from './current-verdict.js'
import { Summary } from './summary.js'
import { Tail } from './tail.js'
import { ToolView } from './tool-view.js'

/** @type {(host: any, React: any) => void} */
export function start(host, React) {
  attach(host, React)
  /** @type {(name: string, options: object, component: Function) => void} */
  const fill = (name, options, component) => host.slots.inject(name, () => host.slots.register({ name, ...options }, component))

  fill('conversation.chat.commandview', { key: 'gatescope' }, Summary)
  fill('plugins.bundle.config', { key: 'dsh-plugin-gatescope' }, Settings)
  // DSH 0.1 has no such service, and no place under a reply.
  host.inject(['uiConversation'], () => void fill('conversation.chat.turnTail', { id: 'gatescope' }, Tail))

  /** @type {Set<string>} */
  const shown = new Set()
  /** The tools' names depend on config. Until the host has said them, DSH shows the tools' text. */
  async function greetHost() {
    const { tools = [] } = (await ask({ ask: 'settings', language: pageLanguage() }).catch(() => undefined)) ?? {}
    for (const key of tools) if (!shown.has(key) && shown.add(key)) fill('tool.call.toolview', { key }, ToolView)
  }
  host.on('connection/reset', greetHost)
  host.effect(() => onLanguage(greetHost))
  greetHost()

  host.effect(() => {
    const href = new URL('style.css', import.meta.url).href
    const style = document.head.appendChild(Object.assign(document.createElement('link'), { rel: 'stylesheet', href }))
    window.addEventListener('focus', recheckAll)
    return () => {
      style.remove()
      window.removeEventListener('focus', recheckAll)
    }
  })
}
