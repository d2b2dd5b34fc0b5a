// Turns the generated catalog into DSH tools that forward to the core.
import { readFileSync } from 'node:fs'
import { asReview } from './faults.js'
import { describeSession, flushLogs } from './host.js'
import { inEachLanguage } from './messages.js'
import { TICKETED_TOOLS, ticketFor } from './ticket.js'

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
 * Registers the tools of the groups that are on.
 * @param {Host} host
 * @param {import('./core.js').Core} core
 * @param {import('./config.js').Config} config
 * @returns {(name: string) => void} registers one more, whatever its group
 */
export function offerTools(host, core, { toolPrefix, groups, language }) {
  /** @type {(method: string, args: unknown, execution: Execution) => Promise<ToolValue>} */
  async function forward(method, args, { agent, signal }) {
    const translate = TICKETED_TOOLS.includes(method)
    const context = { ...describeSession(host, agent?.session), language, translate }
    const { value, text, values } = await flushLogs(host, agent?.session) // A tool may re-examine an audit.
      .then(() => core.call(method, { arguments: args ?? {}, context }, signal))
      .catch((error) => {
        signal?.throwIfAborted()
        const reviews = inEachLanguage((each) => asReview(error, each))
        return { value: reviews[language], text: reviews[language].text, values: reviews }
      })
    return { ...value, text, ...(translate && { gatescope: ticketFor(method, Object(args), values, context.cwd) }) }
  }

  /** @type {{tools: (Pick<Tool, 'name' | 'description' | 'parameters'> & {group: string})[]}} */
  const { tools } = JSON.parse(readFileSync(CATALOG, 'utf8'))
  const unoffered = new Map(tools.map((tool) => [tool.name, tool]))

  /** @param {string} name */
  function offer(name) {
    const { description, parameters } = unoffered.get(name) ?? {}
    if (!description || !parameters) return
    unoffered.delete(name)
    /** @type {Tool['execute']} */
    const execute = (args, execution) => forward(name, args, execution)
    host.tools.register({ name: toolPrefix + name, description, parameters, output: OUTPUT, execute })
  }
  for (const { name, group } of tools) if (groups[group]) offer(name)
  return offer
}
