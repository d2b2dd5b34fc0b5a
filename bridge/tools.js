// Turns the generated catalog into DSH tools that forward to the core.
import { readFileSync } from 'node:fs'
import { CARD_TOOLS, ticketFor } from './cards/ticket.js'
import { asReview } from './faults.js'
import { describeSession, flushLogs } from './host.js'

/** @import { Execution, Host, Tool, ToolValue } from './host.js' */

const CATALOG = new URL('../schemas/tools.json', import.meta.url)

const OUTPUT = {
  // The core validates its results, and DSH refuses most of the keywords in their schemas.
  schema: { type: 'object', additionalProperties: true },
  /** @type {(args: unknown, value: ToolValue) => object[]} */
  render: (_args, { text }) => [{ type: 'text', text }],
  /** @type {(args: unknown, value: ToolValue) => ToolValue} */
  presentationMeta: (_args, value) => value,
}

/**
 * @param {Host} host
 * @param {import('./core.js').Core} core
 * @param {import('./live/watch.js').Watches} watches
 * @param {import('./config.js').Config} config
 * @returns {Tool[]}
 */
export function defineTools(host, core, watches, { toolPrefix, groups, language }) {
  /** @type {(method: string, args: unknown, execution: Execution) => Promise<ToolValue>} */
  async function forward(method, args, { agent, signal }) {
    const context = { ...describeSession(host, agent?.session), language }
    try {
      await flushLogs(host, agent?.session) // Any tool that looks at a receipt may re-examine an audit.
      const { value, text } = await core.call(method, { arguments: args ?? {}, context }, signal)
      return { ...value, text }
    } catch (error) {
      signal?.throwIfAborted()
      return asReview(error, language)
    }
  }

  /** @type {typeof forward} */
  async function forwardWithTicket(method, args, execution) {
    const session = execution.agent?.session
    const place = { cwd: describeSession(host, session).cwd, turn: session ? watches.of(session).turn : null }
    const value = await forward(method, args, execution)
    return { ...value, gatescope: ticketFor(method, Object(args), value, place) }
  }

  /** @type {{tools: (Pick<Tool, 'name' | 'description' | 'parameters'> & {group: string})[]}} */
  const { tools } = JSON.parse(readFileSync(CATALOG, 'utf8'))
  const offered = tools.filter(({ group }) => groups[group])
  return offered.map(({ name, description, parameters }) => ({
    name: toolPrefix + name,
    description,
    parameters,
    output: OUTPUT,
    execute: (args, execution) => (CARD_TOOLS.includes(name) ? forwardWithTicket : forward)(name, args, execution),
  }))
}
