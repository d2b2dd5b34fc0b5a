// The cards, in DSH's page. DSH loads one classic script; the style and the labels come from route.js.

/**
 * @typedef {Record<string, any>} Json
 * @typedef {{gatescope: import('./ticket.js').Ticket} & Json} Stored a tool's result, as DSH logged it
 * @typedef {(key: string, facts?: Json) => string} Say
 */

/** @type {any} */ (window).__ModuleLoader__.load({
  id: 'dsh-plugin-gatescope',
  factory: (/** @type {(name: string) => any} */ require) => ({
    inject: ['slots', 'connection', 'locale'],
    apply: (/** @type {any} */ host) => startGatescope(host, require('react')),
  }),
})

/** @type {(host: any, React: any) => void} The script's one global name. */
function startGatescope(host, { createElement: h, useEffect, useRef, useState, useSyncExternalStore }) {
  const PATIENCE_MS = 60_000
  const MOST_REASONS = 3
  /** @type {Json} */
  let settings

  // Asking the host

  /** @type {(asked: Json) => Promise<any>} */
  async function ask(asked) {
    const signal = AbortSignal.timeout(PATIENCE_MS)
    const headers = { 'content-type': 'application/json' }
    const reply = await fetch('api/gatescope.card', { method: 'POST', headers, body: JSON.stringify(asked), signal })
    if (reply.status === 404) return (await host.connection.rpc.call('/gatescope', 'card', asked)).value // DSH 0.1.0
    if (!reply.ok) throw new Error(String(reply.status))
    return reply.json()
  }

  /** @type {(answer: any, runIds: string[]) => boolean} */
  function isSound(answer, runIds) {
    const { verdict, reasons, next_step, runs = [] } = answer ?? {}
    if (!Array.isArray(reasons) || !Array.isArray(runs) || typeof next_step !== 'string') return false
    const lists = ['reasons', 'metrics', 'findings', 'changes', 'notes', 'judges']
    if (!runs.every((run) => lists.every((name) => Array.isArray(run?.[name])))) return false
    if (verdict !== 'PASS') return verdict === 'FAIL' || verdict === 'REVIEW'
    return runIds.every((id, at) => runs[at]?.run_id === id && runs[at].verdict === 'PASS' && runs[at].freshness === 'FRESH')
  }

  /** Carries the call to re-check, and each answer to every view of the same question. */
  const news = new EventTarget()
  const recheckAll = () => news.dispatchEvent(new Event('recheck'))
  const locale = { subscribe: host.locale.subscribe.bind(host.locale), get: () => host.locale.getSnapshot().active }
  const link = host.connection.state ?? { subscribe: () => () => {}, getSnapshot: () => 'connected' }

  /** @returns {[Say, string]} */
  function useWords() {
    const language = useSyncExternalStore(locale.subscribe, locale.get).startsWith('zh') ? 'zh' : 'en'
    /** @type {Say} */
    const say = (key, facts = {}) =>
      String(settings.words[language][key] ?? key).replace(/\{(\w+)\}/g, (_, name) => facts[name])
    return [say, language]
  }

  /**
   * Where a result stands now: REVIEW until the core says otherwise, asked again whenever it comes into view.
   * @type {(stored: Stored, sessionId: string) => {now: Json, ref: object}}
   */
  function useStanding(stored, sessionId) {
    const [say, language] = useWords()
    const isConnected = useSyncExternalStore(link.subscribe, link.getSnapshot) === 'connected'
    const [reply, setReply] = useState({ doubt: 'checking' })
    const ref = useRef(null)
    const { question } = stored.gatescope
    const key = JSON.stringify([sessionId, language, question])

    useEffect(() => {
      if (!question.run_ids.length || !isConnected) return
      let latest = 0
      let isInView = false
      async function check() {
        const own = ++latest
        setReply((/** @type {Json} */ { answer }) => ({ answer, doubt: 'checking' }))
        if (!isInView) return
        const next = await ask({ sessionId, language, question }).then(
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
    if (!question.run_ids.length) {
      // No receipt was written, so there is nothing to ask about, and it was no PASS.
      const { verdict, reasons = [], next_step } = stored
      return { now: { verdict: verdict === 'FAIL' ? 'FAIL' : 'REVIEW', reasons, next_step }, ref }
    }
    if (!doubt) return { now: { ...reply.answer, time: reply.time }, ref }
    const step = doubt === 'checking' ? '…' : say('retry')
    return { now: { verdict: 'REVIEW', reasons: [say(doubt)], next_step: step, runs: reply.answer?.runs, doubt }, ref }
  }

  // A card's parts

  /** @type {(verdict: string) => object} */
  const word = (verdict) => h('span', { className: 'gatescope-word' }, verdict === 'past' ? '–' : verdict)
  /** @type {(verdict: string, ...content: unknown[]) => object} */
  const row = (verdict, ...content) => h('li', { 'data-verdict': verdict }, word(verdict), h('div', null, ...content))
  /** @type {(rows: object[]) => object | null} */
  const list = (rows) => (rows.length ? h('ul', { className: 'gatescope-rows' }, ...rows) : null)
  /** @type {(path: string) => string | undefined} */
  const fileName = (path) => path.split(/[\\/]/).pop()

  /**
   * Four digits, or as many as it takes not to look equal to the threshold.
   * @type {(value: number | null, threshold: number | null) => string}
   */
  function figure(value, threshold) {
    if (value === null) return '–'
    const short = Math.abs(value) < 1000 ? Number(value.toPrecision(4)) : Math.round(value)
    const misleads = threshold !== null && Math.sign(short - threshold) !== Math.sign(value - threshold)
    return String(misleads ? value : short)
  }

  /** @type {(metric: Json, say: Say) => object} */
  function metricBar({ metric, group, aggregation, severity, value, operator, threshold, row_threshold, valid, total }, say) {
    const known = [0, value ?? 0, threshold ?? 0]
    const [low, most] = [Math.min(...known), Math.max(...known)]
    const high = most <= 1 ? 1 : most * 1.2
    const place = (/** @type {number} */ number) => `${(100 * (number - low)) / (high - low)}%`
    const labels = Object.entries(group).map(([label, name]) => `${label}=${name}`)
    const facts = [...labels, aggregation, say('scored', { valid, total }), ...(severity === 'warn' ? [say('warn')] : [])]
    const sign = operator === 'lte' ? '≤' : '≥'
    const bounds = [
      threshold !== null && say('needs', { bound: `${sign} ${threshold}` }),
      row_threshold !== null && say('eachRow', { bound: `${sign} ${row_threshold}` }),
    ]
    return h(
      'div',
      { className: 'gatescope-metric' },
      metric,
      h('small', null, facts.join(' · ')),
      h('span', null, h('b', null, figure(value, threshold)), ' ', h('small', null, bounds.filter(Boolean).join(' · '))),
      h(
        'div',
        { className: 'gatescope-bar', 'aria-hidden': true },
        value !== null && h('i', { style: { width: place(value) } }),
        threshold !== null && h('b', { style: { left: place(threshold) } }),
      ),
    )
  }

  /** @type {(run: Json, isCurrent: boolean, say: Say) => object[]} */
  function runRows({ metrics, findings }, isCurrent, say) {
    const shown = (/** @type {Json} */ each) => (isCurrent ? each.verdict : 'past')
    return [
      ...metrics.map((/** @type {Json} */ metric) => row(shown(metric), metricBar(metric, say))),
      ...findings.map((/** @type {Json} */ finding) => {
        const facts = [finding.rule, say('turn', finding), ...(finding.severity === 'fail' ? [] : [say('warn')])]
        return row(shown(finding), h('small', null, facts.join(' · ')), h('p', null, finding.reason))
      }),
    ]
  }

  /** @type {(stored: Stored, now: Json) => object[]} */
  function batchRows({ items = [], unprocessed = [] }, { runs = [], doubt }) {
    const pending = [...runs]
    const rows = items.map((/** @type {Json} */ { path, run_id, verdict, reason }) => {
      const run = run_id ? pending.shift() : { verdict, reasons: [reason] }
      if (doubt || !run) return row('past', fileName(path))
      return row(run.verdict, fileName(path), run.verdict !== 'PASS' && h('p', null, h('small', null, run.reasons[0])))
    })
    return [...rows, ...unprocessed.map((/** @type {string} */ path) => row('REVIEW', fileName(path)))]
  }

  /** @type {(title: string, facts: string[][]) => object | null} */
  function fold(title, facts) {
    const pairs = facts.flatMap(([name, value]) => [h('dt', null, name), h('dd', null, value)])
    return facts.length ? h('details', { key: title.split(' ')[0] }, h('summary', null, title), h('dl', null, ...pairs)) : null
  }

  /** @type {(run: Json, say: Say, language: string) => string[][]} */
  function evidenceOf({ run_id, created_at, files, session, judges, reasons, changes, notes }, say, language) {
    if (!created_at) return []
    return [
      [say('run'), run_id],
      [say('checked'), new Date(created_at).toLocaleString(language)],
      ...Object.entries(files).map(([role, { path, size, sha256 }]) => [
        say(role),
        `${path} · ${say('bytes', { count: size.toLocaleString(language) })} · ${sha256.slice(0, 12)}`,
      ]),
      ...(session ? [[say('session'), `${session.id} · ${say('turn', session)}`]] : []),
      ...(session ? [[say('model'), session.model_path || say('presets')]] : []),
      [say('judges'), judges.map((/** @type {Json} */ judge) => `${judge.name} ${judge.code.slice(0, 8)}`).join(', ')],
      ...(changes.length ? [] : reasons).map((/** @type {string} */ reason) => [say('reason'), reason]),
      ...notes.map((/** @type {string} */ note) => [say('note'), note]),
    ]
  }

  /** @type {(run: Json, say: Say) => string[][]} */
  function changesOf({ changes }, say) {
    return changes.map((/** @type {Json} */ { subject, detail, before, after }) => [
      say(subject),
      before && after ? `${detail} ${before.slice(0, 12)} → ${after.slice(0, 12)}` : detail,
    ])
  }

  // The card and the tail

  /** @param {{stored: Stored, sessionId: string}} props */
  function Card({ stored, sessionId }) {
    const [say, language] = useWords()
    const { now, ref } = useStanding(stored, sessionId)
    const { tool, label, question } = stored.gatescope
    const runs = /** @type {Json[]} */ (now.runs ?? [])
    const run = tool === 'gate_batch' ? undefined : runs[0]
    const isCurrent = !now.doubt && run?.freshness === 'FRESH'
    const rows = tool === 'gate_batch' ? batchRows(stored, now) : run ? runRows(run, isCurrent, say) : []
    // The rows of a current PASS, or of an audit that a rule decided, already give its reasons.
    const isTold = isCurrent && rows.length && (now.verdict === 'PASS' || (run.session && now.verdict === 'FAIL'))
    const reasons = isTold ? [] : now.reasons
    const changes = runs.flatMap((each) => changesOf(each, say))
    const was = !now.doubt && run?.historical_verdict
    return h(
      'section',
      { ref, className: 'gatescope gatescope-card', 'data-verdict': now.verdict, 'aria-busy': now.doubt === 'checking' },
      h(
        'header',
        null,
        h('span', { role: 'status' }, word(now.verdict)),
        h('b', null, [say(tool), label].filter(Boolean).join(' · ')),
        was && was !== now.verdict && h('small', null, say('was', { verdict: was })),
        h('small', null, now.time && say('asOf', { time: now.time.toLocaleTimeString(language) })),
        question.run_ids.length > 0 && h('button', { type: 'button', onClick: recheckAll }, say('recheck')),
      ),
      ...reasons.slice(0, MOST_REASONS).map((/** @type {string} */ reason) => h('p', null, reason)),
      reasons.length > MOST_REASONS && h('small', null, say('more', { count: reasons.length - MOST_REASONS })),
      run && !isCurrent && !now.doubt && rows.length > 0 && h('small', { key: 'then' }, say('then')),
      list(rows),
      now.next_step && h('p', { key: 'next' }, h('b', null, say('next')), now.next_step),
      fold(`${say('changes')} (${changes.length})`, changes),
      fold(say('evidence'), runs.flatMap((each) => evidenceOf(each, say, language))),
    )
  }

  /** @type {(meta: any) => boolean} */
  const hasTicket = (meta) => meta?.gatescope?.version === 1

  /** @param {{block: Json, sessionId: string}} props */
  function ToolView({ block, sessionId }) {
    const [say] = useWords()
    if (!block.isError && hasTicket(block.meta)) return h(Card, { stored: block.meta, sessionId })
    // Still running, failed, or called from code by a DSH that logs no ticket.
    const error = block.isError && block.content?.map((/** @type {Json} */ part) => part.text).join(' ')
    const text = block.kind === 'tool-result' ? error || say('odd') : say('checking')
    return h('p', { className: 'gatescope gatescope-line', 'data-verdict': 'REVIEW' }, word('REVIEW'), text)
  }

  /** @param {{stored: Stored, sessionId: string, isOpen: boolean, onClick(): void}} props */
  function Chip({ stored, sessionId, isOpen, onClick }) {
    const [say] = useWords()
    const { now, ref } = useStanding(stored, sessionId)
    const { tool, label } = stored.gatescope
    const props = { ref, type: 'button', onClick, title: now.reasons[0], 'data-verdict': now.verdict, 'aria-expanded': isOpen }
    return h('button', props, word(now.verdict), ` ${label || say(tool)}`)
  }

  /** @param {{turn: Json, sessionId: string}} props */
  function Tail({ turn, sessionId }) {
    const [say] = useWords()
    const [notes, setNotes] = useState([])
    const [opened, open] = useState('')
    useEffect(() => {
      recheckAll() // The turn may have changed what earlier ones checked.
      if (settings.isGuarded) ask({ ask: 'notes', sessionId, turn: turn.turn }).then(setNotes, () => {})
    }, [sessionId, turn.turn])

    /** @type {Record<string, Stored>} */
    const latest = turn.data.get('gatescope') ?? {}
    const chips = Object.entries(latest).map(([subject, stored]) => {
      const isOpen = subject === opened
      return h(Chip, { key: subject, stored, sessionId, isOpen, onClick: () => open(isOpen ? '' : subject) })
    })
    if (!chips.length && !notes.length) return null
    return h(
      'div',
      { className: 'gatescope gatescope-tail' },
      chips.length > 0 && h('div', { className: 'gatescope-line' }, h('small', null, 'Gatescope'), chips),
      list(notes.map((/** @type {string} */ note) => row('REVIEW', h('small', null, `${say('guard')} · `), note))),
      opened && h(Card, { key: opened, stored: latest[opened], sessionId }),
    )
  }

  /** Has DSH collect each turn's latest result on each subject, for its tail. */
  const TURN_RESULTS = {
    kind: 'gatescope',
    match(/** @type {Json} */ { type, data }) {
      if (type === 'turn/start') return { id: String(data.turn), role: 'start' }
      return hasTicket(data?.meta) ? { id: String(data.turn ?? data.meta.gatescope.turn), role: 'update' } : null
    },
    /** @type {(context: Json, match: Json) => Json} */
    start: (_context, { event }) => ({ turn: event.data.turn, latest: {} }),
    /** @type {(context: Json, match: Json) => Json} */
    update: ({ state }, { event: { data } }) => ({
      ...state,
      latest: { ...state.latest, [data.meta.gatescope.subject]: data.meta },
    }),
    /** @type {(context: Json, scope: string, previous?: Json) => Json | null} */
    buildLocationData({ state }, scope, previous) {
      if (scope !== 'turn' || !state) return null
      if (previous && previous.value === state.latest) return previous
      return { kind: 'turn', turn: state.turn, key: 'gatescope', value: state.latest }
    },
  }

  /** @type {(scope: any, name: string, options: object, component: Function) => void} */
  const fill = (scope, name, options, component) =>
    scope.slots.inject(name, () => scope.slots.register({ name, ...options }, component))

  /** Until the host has answered, DSH shows the tools' text. */
  async function register() {
    const answer = await ask({ ask: 'settings' }).catch(() => undefined)
    if (settings || !answer?.tools) return
    settings = answer
    host.effect(() => {
      const style = Object.assign(document.createElement('style'), { textContent: settings.style })
      const listening = new AbortController()
      document.head.append(style)
      window.addEventListener('focus', recheckAll, listening)
      return () => {
        style.remove()
        listening.abort()
      }
    })
    for (const key of settings.tools) fill(host, 'tool.call.toolview', { key }, ToolView)
    // DSH 0.1 has no such service, and folds no card away.
    host.inject(['uiConversation'], (/** @type {any} */ scope) => {
      scope.uiConversation.events.register(TURN_RESULTS)
      fill(scope, 'conversation.chat.turnTail', { id: 'gatescope' }, Tail)
    })
  }

  host.on('connection/reset', register)
  register()
}
