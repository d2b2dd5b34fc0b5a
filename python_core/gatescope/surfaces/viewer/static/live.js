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

function isAtEnd() {
  return scrollY + innerHeight >= document.documentElement.scrollHeight - 40
}

/** A reader at the end of a replay's last page stays with its latest turn, even when that begins a new page. */
function addressToFollow() {
  const address = new URL(location.href)
  if (isAtEnd() && content.querySelector('.turn') && !content.querySelector('[rel=next]')) {
    address.searchParams.set('turn', 'latest')
    address.hash = ''
  }
  return address
}

/** @param {HTMLElement} fresh */
function replaceContent(fresh) {
  const folds = named('details')
  const focusable = 'a, summary, [tabindex]'
  const [focused] = [...named(focusable)].find(([, element]) => element === document.activeElement) ?? ['']
  const wasAtEnd = scrollY > 0 && isAtEnd()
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
    const address = addressToFollow()
    const page = await (await fetch(address)).text()
    const fresh = new DOMParser().parseFromString(page, 'text/html').getElementById('content')
    if (fresh && !isBusy()) {
      // The address names the page that is now shown, so that a reader who scrolls back stays on it.
      const first = fresh.querySelector('.turn')?.id
      if (first && first !== content.querySelector('.turn')?.id) {
        address.searchParams.set('turn', first.slice(1))
        history.replaceState(null, '', address)
      }
      replaceContent(fresh)
    }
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
