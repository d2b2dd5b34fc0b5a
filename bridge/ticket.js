// What a tool's result hands its card: which runs to ask about. The card trusts no PASS in it.
import { basename, resolve } from 'node:path'

/** @import { Language } from './messages.js' */
/**
 * @typedef {Record<string, any>} Json
 *
 * @typedef {object} Ticket DSH logs it with the result.
 * @property {1} version
 * @property {string} tool
 * @property {string} subject equal for calls that check the same thing again: the files' paths, one to a line
 * @property {string} label
 * @property {{run_ids: string[]} & Json} question the arguments of the core's `card`
 * @property {Record<Language, Json>} said the part of the answer that no receipt holds, in each language
 * @property {'open' | 'refused' | 'complete'} [state] where the call left its task
 */

const TASK_TOOLS = ['gate_bind', 'gate_complete']
const RUN_TOOLS = ['gate_check', 'gate_replay', 'gate_status', 'gate_batch', 'session_audit']
export const TICKETED_TOOLS = [...RUN_TOOLS, ...TASK_TOOLS, 'propose_rules']
const EXPECTATIONS = ['faith', 'ctx', 'baseline_run_id']

/**
 * @param {string} tool
 * @param {Json} args as the model wrote them
 * @param {Record<Language, Json>} values the tool's answer
 * @param {string | null} cwd
 * @returns {Ticket}
 */
export function ticketFor(tool, args, { en, zh }, cwd) {
  const about = TASK_TOOLS.includes(tool) ? aboutTask(args, en) : aboutRun(tool, args, en, cwd)
  return { version: 1, tool, ...about, said: { en: saidIn(en), zh: saidIn(zh) } }
}

/** @type {(value: Json) => Json} */
function saidIn({ run_id, verdict = null, reasons = [], next_step = '', items = [], unprocessed = [], rules = [] }) {
  return run_id ? {} : { verdict, reasons, next_step, items, unprocessed, rules }
}

/** @type {(args: Json, value: Json) => Pick<Ticket, 'subject' | 'label' | 'question' | 'state'>} */
function aboutTask({ task_id }, { verdict, completed, reason_codes = [], runs = [] }) {
  const isComplete = completed || reason_codes.includes('TASK_COMPLETED')
  const name = String(task_id).slice(0, 80)
  const question = { run_ids: runs.map((/** @type {Json} */ run) => run.run_id) }
  return { subject: name, label: name, question, state: isComplete ? 'complete' : verdict ? 'refused' : 'open' }
}

/** @type {(tool: string, args: Json, value: Json, cwd: string | null) => Pick<Ticket, 'subject' | 'label' | 'question'>} */
function aboutRun(tool, args, value, cwd) {
  const policy = args.policy_path ?? value.files?.policy?.path
  // A policy may name its own inputs, and then stands for them.
  const named = args.archive_path ?? args.result_path ?? args.dir ?? args.paths ?? value.files?.input?.path ?? policy
  const paths = [named].flat().filter((path) => typeof path === 'string')
  const files = [...paths, ...(typeof policy === 'string' ? [policy] : [])].map((path) => resolve(cwd ?? '', path))
  return {
    subject: files.join('\n') || String(value.session_id ?? value.session?.id ?? value.run_id ?? tool),
    label: paths.length ? basename(paths[0]) + (paths.length > 1 ? ` +${paths.length - 1}` : '') : '',
    question: tool === 'gate_batch' ? batchQuestion(value) : runQuestion(tool === 'gate_status' ? args : {}, value),
  }
}

/** @type {(expected: Json, value: Json) => Ticket['question']} */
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
