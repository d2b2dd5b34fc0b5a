// With --watch: when the store or the files of a receipt change, the page's content is fetched again. The reader keeps their place.

import { isTyping, landing, markRail } from './page.js'

const EVERY_MS = 1000
const light = /** @type {HTMLElement} */ (document.getElementById('live'))
const content = /** @type {HTMLElement} */ (document.getElementById('content'))

/**
 * Names each element by the nearest id around it and its place there, which more turns do not change.
 * @param {string} selector
 */
function named(selector) {
  /** @type {Map<string, number>} */
  const counts = new Map()
  const elements = /** @type {HTMLElement[]} */ ([...content.querySelectorAll(selector)])
  return new Map(elements.map(element => {
    const owner = element.closest('[id]')?.id ?? ''
    counts.set(owner, (counts.get(owner) ?? 0) + 1)
    return [`${owner} ${counts.get(owner)}`, element]
  }))
}

/** @param {HTMLElement} fresh */
function replaceContent(fresh) {
  const folds = named('details')
  const focusable = 'a, summary, [tabindex]'
  const [focused] = [...named(focusable)].find(([, element]) => element === document.activeElement) ?? ['']
  const wasAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 40
  const top = scrollY
  content.replaceChildren(...fresh.childNodes)
  content.dataset.revision = fresh.dataset.revision
  for (const [name, fold] of named('details')) {
    fold.toggleAttribute('open', (folds.get(name) ?? fold).hasAttribute('open'))
  }
  named(focusable).get(focused)?.focus({ preventScroll: true })
  scrollTo({ top: wasAtEnd && content.querySelector('.turn') ? document.documentElement.scrollHeight : top })
  landing()
  markRail()
}

/** Gives why the logs are not being followed, if they are not. */
async function follow() {
  /** @type {{ revision?: string, fault?: string | null, error?: string }} */
  const pulse = await (await fetch(light.dataset.pulse ?? '')).json()
  if (pulse.revision && pulse.revision !== content.dataset.revision && !isBusy()) {
    const page = await (await fetch(location.href)).text()
    const fresh = new DOMParser().parseFromString(page, 'text/html').getElementById('content')
    if (fresh && !isBusy()) replaceContent(fresh)
  }
  return pulse.error ?? pulse.fault ?? null
}

/** @param {HTMLFormElement} form */
function isDraft(form) {
  const untouched = /** @type {HTMLFormElement} */ (form.cloneNode(true))
  untouched.reset()
  return JSON.stringify([...new FormData(form)]) !== JSON.stringify([...new FormData(untouched)])
}

function isBusy() {
  const hasDraft = [...content.querySelectorAll('form')].some(isDraft)
  return hasDraft || isTyping() || content.querySelector('[data-editing]') !== null || !getSelection()?.isCollapsed
}

async function tick() {
  if (!document.hidden) {
    const fault = await follow().catch(String)
    const isPaused = !fault && isBusy()
    const text = light.dataset[fault ? 'off' : isPaused ? 'paused' : 'on'] ?? ''
    if (light.textContent !== text) light.textContent = text // or a screen reader would say it every second
    light.classList.toggle('lost', fault !== null)
    light.classList.toggle('paused', isPaused)
    light.title = (isPaused ? light.dataset.why : fault) ?? ''
  }
  setTimeout(tick, EVERY_MS)
}

setTimeout(tick, EVERY_MS)
