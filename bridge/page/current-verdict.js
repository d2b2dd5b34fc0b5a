// Where runs stand now. No stored PASS is ever shown: the core is asked whenever a view of them appears.
import { ask, React, useIsConnected, useWords } from './host.js'

/** @import { Json } from './host.js' */

/** Carries the call to re-check, and each answer to every view of the same question. */
const news = new EventTarget()
export const recheckAll = () => news.dispatchEvent(new Event('recheck'))

/** @type {(answer: any, runIds: string[]) => boolean} */
function isSound(answer, runIds) {
  const { verdict, reasons, next_step, runs = [] } = answer ?? {}
  if (!Array.isArray(reasons) || !Array.isArray(runs) || typeof next_step !== 'string') return false
  const lists = ['reasons', 'metrics', 'findings', 'changes', 'notes', 'judges', 'loosened']
  if (!runs.every((run) => lists.every((name) => Array.isArray(run?.[name])))) return false
  if (verdict !== 'PASS') return verdict === 'FAIL' || verdict === 'REVIEW'
  return runIds.every((id, at) => runs[at]?.run_id === id && runs[at].verdict === 'PASS' && runs[at].freshness === 'FRESH')
}

/**
 * REVIEW, with a `doubt`, until the core says otherwise. `ref` goes on the element that shows it.
 * @type {(question: Json, sessionId: string) => {now: Json, ref: object}}
 */
export function useCurrentVerdict(question, sessionId) {
  const [say, language] = useWords()
  const isConnected = useIsConnected()
  const [reply, setReply] = React.useState({ doubt: 'checking' })
  const ref = React.useRef(null)
  const key = JSON.stringify([sessionId, language, question])

  React.useEffect(() => {
    if (!question.run_ids.length || !isConnected) return
    let latest = 0
    let isInView = false
    async function check() {
      const own = ++latest
      setReply((/** @type {Json} */ { answer }) => ({ answer, doubt: 'checking' }))
      if (!isInView) return
      const next = await ask({ ask: 'card', sessionId, language, question }).then(
        (answer) => (isSound(answer, question.run_ids) ? { answer, time: new Date() } : { doubt: 'odd' }),
        () => ({ doubt: 'lost' }),
      )
      if (own === latest) news.dispatchEvent(new CustomEvent(key, { detail: next }))
    }
    const view = new IntersectionObserver((entries) => {
      isInView = Boolean(entries.at(-1)?.isIntersecting)
      if (isInView) check()
    })
    view.observe(ref.current)
    const listening = new AbortController()
    news.addEventListener('recheck', check, listening)
    news.addEventListener(key, (/** @type {any} */ { detail }) => setReply(detail), listening)
    return () => {
      latest++
      view.disconnect()
      listening.abort()
      setReply({ doubt: 'checking' })
    }
  }, [key, isConnected])

  const doubt = isConnected ? reply.doubt : 'lost'
  if (!doubt) return { now: { ...reply.answer, time: reply.time }, ref }
  const step = doubt === 'checking' ? '…' : say('retry')
  return { now: { verdict: 'REVIEW', reasons: [say(doubt)], next_step: step, runs: reply.answer?.runs, doubt }, ref }
}
