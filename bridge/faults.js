// When the core gives no answer nothing was checked, so the only verdict the bridge can give is REVIEW.
import { MESSAGES } from './messages.js'

/** @import { FaultCode, Language } from './messages.js' */

export class Fault extends Error {
  /**
   * @param {FaultCode} code
   * @param {Record<string, string | number>} [facts] what the code's message mentions
   */
  constructor(code, facts = {}) {
    super(code)
    this.code = code
    this.facts = facts
  }
}

/**
 * @param {unknown} error
 * @param {Language} language
 */
export function asReview(error, language) {
  const { code, facts } = error instanceof Fault ? error : new Fault('BRIDGE_ERROR', { detail: String(error) })
  const { faults, review } = MESSAGES[language]
  const { why, next } = faults[code](facts)
  return {
    verdict: 'REVIEW',
    gate_passed: null,
    run_id: null,
    reason_codes: [code],
    reasons: [why],
    next_step: next,
    text: review(why, next),
  }
}
