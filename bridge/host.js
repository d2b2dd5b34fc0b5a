// The part of DSH that the bridge relies on. Declared here because a linked plugin cannot import from DSH.
import { randomUUID } from 'node:crypto'
import { Fault } from './faults.js'

/**
 * @typedef {object} Host
 * @property {{register(tool: Tool): unknown}} tools
 * @property {{entry: unknown}} fiber the plugin's own row of the profile
 * @property {(start: () => () => unknown) => unknown} effect
 * @property {<K extends keyof Services>(service: K) => Services[K] | undefined} get
 * @property {<K extends keyof Services>(services: K[], use: (scope: Host & Pick<Services, K>) => void) => unknown} inject
 * @property {<K extends keyof Listeners>(event: K, listener: Listeners[K]) => unknown} on
 *
 * @typedef {object} Services
 * @property {{get(session: Session): string | undefined}} workingDirectory
 * @property {{get(id: string): Session | undefined, list(): Session[], flush(session: Session): Promise<unknown>}} sessions
 * @property {{root?: string}} sessionPersistence
 * @property {{register(skill: object): unknown}} skills
 * @property {{register(command: SlashCommand): () => void}} commands
 * @property {{fetch?: {register(route: object): unknown}, rpc: {handle(path: string, handler: Function, options: object): unknown}}} connection
 * @property {{register(route: object): () => void}} webServer
 * @property {{readSession(id: string): Promise<{session: Session['header'], events: SessionEvent[]}>}} sessionQuery
 * @property {{edit(entry: unknown, change: (config: object) => object): Promise<void>}} configEditor
 * @property {{summary(sessionId: string, seq: number): ChangeSummary | undefined}} workspaceChanges
 *
 * @typedef {{cwd: string, files: {path: string}[], total: number, snapshot?: object}} ChangeSummary
 *
 * @typedef {{
 *   'session/event': (session: Session, event: SessionEvent) => void,
 *   'tools/pre-execute': (call: Execution, next: () => Promise<Decision>) => Promise<Decision>,
 *   'tools/post-execute': (call: Execution, result: unknown, next: () => Promise<Decision>) => Promise<Decision>,
 *   'tools/result': (call: Execution) => void,
 *   'agent/turn-stopping': (stop: {agent: Agent, turn: number, signal: AbortSignal}) => Promise<void>,
 * }} Listeners
 *
 * @typedef {{type: string, seq: number, time: number, data: Record<string, unknown>}} SessionEvent
 * @typedef {object} Session
 * @property {string} id
 * @property {{version: number, cwd?: string, origin?: string, parentSession?: string}} header
 * @property {(from: number) => SessionEvent[]} [snapshotEvents]
 * @property {SessionEvent[]} [events] of a stored session, and before DSH 0.1.5
 *
 * @typedef {{session: Session, steer(message: object): void, followup(message: object): void}} Agent
 * @typedef {{name?: string, arguments?: unknown, signal?: AbortSignal, agent?: Agent}} Execution
 * @typedef {{kind: string, reason?: string, additionalContexts?: object[]}} Decision
 * @typedef {{text: string} & Record<string, unknown>} ToolValue
 *
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} description
 * @property {object} parameters
 * @property {object} output
 * @property {(args: unknown, execution: Execution) => Promise<ToolValue>} execute
 *
 * @typedef {object} SlashCommand
 * @property {string} name
 * @property {string} description
 * @property {{hint: string}} input
 * @property {(call: {agent: Agent, rawInput: string, signal: AbortSignal}) => Promise<object>} handler
 */

/**
 * What the core is told about a call's session.
 * @param {Host} host
 * @param {Session | undefined} session
 */
export function describeSession(host, session) {
  if (!session) return { session_id: null, cwd: null }
  // From DSH 0.2 the model can move away from the folder in the header.
  const cwd = host.get('workingDirectory')?.get(session) ?? session.header.cwd ?? null
  const { id: main_session_id, header } = mainSession(host, session)
  return { session_id: session.id, main_session_id, cwd, opened_in: header.cwd ?? null, logs: host.get('sessionPersistence')?.root }
}

/**
 * The session that the person talks to: this one, or the one above this subagent.
 * @type {(host: Host, session: Session) => Session}
 */
export function mainSession(host, session) {
  const { origin, parentSession } = session.header
  const parent = origin === 'subagent' && parentSession && host.get('sessions')?.get(parentSession)
  return parent ? mainSession(host, parent) : session
}

/**
 * The main session and those of its subagents that DSH still holds.
 * @type {(host: Host, session: Session) => Session[]}
 */
export function familyOf(host, session) {
  const main = mainSession(host, session)
  return (host.get('sessions')?.list() ?? []).filter((each) => mainSession(host, each) === main)
}

/**
 * A session that DSH has not loaded, read from its log.
 * @type {(host: Host, id: string) => Promise<Session>}
 */
export async function storedSession(host, id) {
  const stored = await host.get('sessionQuery')?.readSession(id).catch(() => undefined)
  if (!stored) throw new Fault('SESSION_UNREADABLE')
  return { id, header: stored.session, events: stored.events }
}

/** @type {(session: Session, seq: number) => SessionEvent[]} */
export const eventsAfter = (session, seq) => session.snapshotEvents?.(seq + 1) ?? session.events?.slice(seq + 1) ?? []

/**
 * The files on disk lag behind a session, and an audit of them would miss its latest edit.
 * @type {(host: Host, session: Session | undefined) => Promise<void>}
 */
export async function flushLogs(host, session) {
  const sessions = host.get('sessions')
  if (!session || !sessions) return
  await Promise.all(familyOf(host, session).map((each) => sessions.flush(each))).catch((error) => {
    throw new Fault('LOG_NOT_SAVED', { detail: String(error) })
  })
}

/**
 * A message to the model. Where DSH shows it to the person, its first line is the title.
 * @type {(session: Session, text: string) => object}
 */
export function notice(session, text) {
  // Log format 4 refuses the kind that the older formats require.
  const sender = session.header.version >= 4 ? { kind: 'plugin:gatescope' } : { kind: 'plugin', plugin: 'gatescope' }
  const source = { ...sender, form: 'notice', summary: text.split('\n')[0] }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}
