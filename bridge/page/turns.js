// What the core says of each turn on the page. Turns that appear together are asked about together.
import { ask, React, useIsConnected, useWords } from './host.js'

/** @import { Json } from './host.js' */

const RETRY_MS = 3000

/** The turns of one session that are on the page, in one language. */
class Turns {
  /** @type {Map<number, (view: Json) => void>} */
  #shown = new Map()
  /** @type {Set<number>} */
  #wanted = new Set()
  #isAsking = false
  #about

  /** @param {{sessionId: string, language: string}} about */
  constructor(about) {
    this.#about = about
  }

  /** @type {(turn: number, show: (view: Json) => void) => () => void} */
  watch(turn, show) {
    this.#shown.set(turn, show)
    this.#wanted.add(turn)
    // A background job's result can change the verdict of the turn before.
    if (this.#shown.has(turn - 1)) this.#wanted.add(turn - 1)
    this.#askSoon(0)
    return () => void (this.#shown.get(turn) === show && this.#shown.delete(turn))
  }

  /** @param {number} delayMs */
  #askSoon(delayMs) {
    if (this.#isAsking) return
    this.#isAsking = true
    setTimeout(() => this.#ask(), delayMs)
  }

  async #ask() {
    const turns = [...this.#wanted].filter((turn) => this.#shown.has(turn))
    this.#wanted.clear()
    const answer = turns.length ? await ask({ ask: 'turns', ...this.#about, turns }).catch(() => ({})) : { turns }
    this.#isAsking = false
    const isAnswered = Array.isArray(answer?.turns)
    const newest = Math.max(...this.#shown.keys())
    for (const turn of turns) {
      const ofTurn = (/** @type {Json} */ each) => each.turn === turn
      // Why nothing could be judged is said once, under the newest turn.
      const unjudged = { acts: answer?.acts?.filter(ofTurn), fault: turn === newest && (answer ?? {}) }
      this.#shown.get(turn)?.(isAnswered ? (answer.turns.find(ofTurn) ?? {}) : unjudged)
      if (!isAnswered) this.#wanted.add(turn)
    }
    if (this.#wanted.size && (isAnswered || answer?.isInstalling)) this.#askSoon(isAnswered ? 0 : RETRY_MS)
  }
}

/** @type {Map<string, Turns>} */
const bySession = new Map()

/** @type {(sessionId: string, turn: number) => [Json | undefined, () => void]} the view, and a way to ask again */
export function useTurn(sessionId, turn) {
  const [, language] = useWords()
  const isConnected = useIsConnected()
  const [answer, setAnswer] = React.useState()
  const [attempt, retry] = React.useReducer((/** @type {number} */ count) => count + 1, 0)
  React.useEffect(() => {
    if (!isConnected) return
    const key = `${sessionId} ${language}`
    const turns = bySession.get(key) ?? new Turns({ sessionId, language })
    bySession.set(key, turns)
    return turns.watch(turn, (view) => setAnswer({ sessionId, turn, view }))
  }, [sessionId, turn, language, isConnected, attempt])
  return [answer?.sessionId === sessionId && answer.turn === turn ? answer.view : undefined, retry]
}
