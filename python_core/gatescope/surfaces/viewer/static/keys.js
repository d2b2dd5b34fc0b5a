// The keyboard. A key presses whatever names it in `data-key`; j and k walk along `data-stop`.

import { isTyping } from './page.js'

/** @param {1 | -1} direction */
function walk(direction) {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('[data-stop]')])
  const stops = all.filter(stop => stop.checkVisibility())
  const current = stops.findIndex(stop => stop.contains(document.activeElement))
  const inView = stops.findIndex(stop => stop.getBoundingClientRect().bottom > 0)
  const next = stops[current < 0 ? inView : current + direction]
  next?.focus({ preventScroll: true })
  next?.scrollIntoView({ block: next.matches('a') ? 'nearest' : 'start' })
}

/** @param {string} key */
function press(key) {
  // The page's own control comes before the bar's, which for `/` is a link to the search box.
  const selector = `[data-key="${CSS.escape(key)}"]`
  const target = document.querySelector(`main ${selector}`) ?? document.querySelector(selector)
  if (target instanceof HTMLInputElement) target.select()
  else if (target instanceof HTMLAnchorElement) target.click()
  return target !== null
}

addEventListener('keydown', event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return
  if (isTyping()) {
    if (event.key === 'Escape' && event.target instanceof HTMLElement) event.target.blur()
  } else if (event.key === 'j' || event.key === 'k') {
    walk(event.key === 'j' ? 1 : -1)
  } else if (!(event.shiftKey && event.key.startsWith('Arrow')) && press(event.key)) {
    event.preventDefault()
  }
})
