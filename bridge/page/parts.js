// The pieces that all views are made of. Every text becomes a text node, never markup.
import { h, useWords } from './host.js'

/** @import { Json } from './host.js' */

/**
 * A verdict, or another state with the `tone` of one.
 * @param {{word: string, tone?: string}} props
 */
export function Badge({ word, tone = word }) {
  const [say] = useWords()
  return h('span', { className: 'gatescope-badge', 'data-tone': tone }, say(word))
}

/** @type {(word: string, tone?: string) => object} */
export const badge = (word, tone) => h(Badge, { word, tone })

/** @type {(text: string) => unknown[]} A sentence of the core's, with what it puts in backticks set as code. */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h('code', { key: at }, part) : part))

/** @type {(text: string) => object} */
export const paragraph = (text) => h('p', null, prose(text))

/** @type {(mark: object, ...content: unknown[]) => object} */
export const row = (mark, ...content) => h('li', null, mark, h('div', null, ...content))

/** @type {(rows: object[]) => object | null} */
export const list = (rows) => (rows.length ? h('ul', { className: 'gatescope-rows' }, ...rows) : null)

/** @type {(key: string, title: string, content: object | null) => object | null} */
export const fold = (key, title, content) => content && h('details', { key }, h('summary', null, title), content)

/** @type {(pairs: unknown[][]) => object | null} */
export const facts = (pairs) =>
  pairs.length ? h('dl', null, ...pairs.flatMap(([name, value]) => [h('dt', null, name), h('dd', null, value)])) : null

/** @type {(tone: string, props: Json, ...content: unknown[]) => object} */
export const card = (tone, props, ...content) =>
  h('section', { className: 'gatescope gatescope-card', 'data-tone': tone, ...props }, ...content)
