// What a tool's result hands its card: which runs to ask about. The card trusts no verdict in it.
import { basename, resolve } from 'node:path'

/**
 * @typedef {object} Ticket DSH logs it with the result.
 * @property {1} version
 * @property {string} tool
 * @property {number | null} turn
 * @property {string} subject equal for calls that check the same thing again
 * @property {string} label
 * @property {{run_ids: string[]} & Record<string, unknown>} question the arguments of the core's `card`
 */

export const CARD_TOOLS = ['gate_check', 'gate_replay', 'gate_status', 'gate_batch', 'session_audit']
const EXPECTATIONS = ['faith', 'ctx', 'baseline_run_id']

/**
 * @param {string} tool
 * @param {Record<string, unknown>} args as the model wrote them
 * @param {Record<string, any>} value
 * @param {{cwd: string | null, turn: number | null}} place
 * @returns {Ticket}
 */
export function ticketFor(tool, args, value, { cwd, turn }) {
  const paths = [args.archive_path ?? args.result_path ?? args.dir ?? args.paths ?? value.files?.input?.path]
    .flat()
    .filter((path) => typeof path === 'string')
  const policy = args.policy_path ?? value.files?.policy?.path
  const files = [...paths, ...(typeof policy === 'string' ? [policy] : [])].map((path) => resolve(cwd ?? '', path))
  return {
    version: 1,
    tool,
    turn,
    subject: files.join('\n') || String(value.session_id ?? value.session?.id ?? value.run_id ?? tool),
    label: paths.length ? basename(paths[0]) + (paths.length > 1 ? ` +${paths.length - 1}` : '') : '',
    question: tool === 'gate_batch' ? batchQuestion(value) : runQuestion(tool === 'gate_status' ? args : {}, value),
  }
}

/** @type {(expected: Record<string, unknown>, value: Record<string, any>) => Ticket['question']} */
function runQuestion(expected, { run_id }) {
  const given = EXPECTATIONS.filter((key) => key in expected).map((key) => [key, expected[key]])
  return { ...Object.fromEntries(given), run_ids: run_id ? [run_id] : [] }
}

/** @type {(value: {items?: {run_id: string | null, verdict: string}[], unprocessed?: string[]}) => Ticket['question']} */
function batchQuestion({ items = [], unprocessed = [] }) {
  return {
    run_ids: items.flatMap(({ run_id }) => run_id ?? []),
    unrecorded: [...items.flatMap(({ run_id, verdict }) => (run_id ? [] : verdict)), ...unprocessed.map(() => 'REVIEW')],
  }
}
