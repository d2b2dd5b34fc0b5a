// The part of DSH that the bridge relies on. Declared here because a linked plugin cannot import from DSH.

/**
 * @typedef {object} Host
 * @property {{register(tool: Tool): unknown}} tools
 * @property {(start: () => () => Promise<void>) => unknown} effect
 * @property {(service: 'workingDirectory') => {get(session: Session): string | undefined} | undefined} get
 *
 * @typedef {{id: string, header: {cwd?: string}}} Session
 * @typedef {{signal?: AbortSignal, agent?: {session: Session}}} Execution
 * @typedef {{text: string} & Record<string, unknown>} ToolValue
 *
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} description
 * @property {object} parameters
 * @property {object} output
 * @property {(args: unknown, execution: Execution) => Promise<ToolValue>} execute
 */

/**
 * @param {Host} host
 * @param {Session | undefined} session
 * @returns {{session_id: string | null, cwd: string | null}}
 */
export function describeSession(host, session) {
  if (!session) return { session_id: null, cwd: null }
  // From DSH 0.2 the model can move away from the folder in the header.
  const cwd = host.get('workingDirectory')?.get(session) ?? session.header.cwd ?? null
  return { session_id: session.id, cwd }
}
