// Opens what a link points at, shows in the rail which turn is being read, and that a slow form was sent.

export function isTyping() {
  return document.activeElement?.matches('input, select, textarea') ?? false
}

/** Marks the element that the address names, and gives it. */
export function landing() {
  const target = document.getElementById(location.hash.slice(1))
  document.querySelector('.landed')?.classList.remove('landed')
  target?.classList.add('landed')
  return target
}

/** The turn that `?turn=` asks for, which may lie anywhere on its page. */
function askedTurn() {
  const turn = new URLSearchParams(location.search).get('turn')
  return turn === 'latest' ? [...document.querySelectorAll('article')].at(-1) : document.getElementById(`t${turn}`)
}

function reveal() {
  const target = landing() ?? askedTurn()
  if (!target) return
  for (let part = /** @type {HTMLElement | null} */ (target); part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement) part.open = true
  }
  if (target.matches('li')) target.querySelector('details:not(.chip)')?.setAttribute('open', '')
  target.scrollIntoView()
  target.focus({ preventScroll: true })
}

export function markRail() {
  const turns = [...document.querySelectorAll('.turn')]
  const read = turns.findLast(turn => turn.getBoundingClientRect().top < innerHeight / 3) ?? turns[0]
  for (const link of document.querySelectorAll('.rail li a')) {
    link.ariaCurrent = link.getAttribute('href') === `#${read?.id}` ? 'true' : null
  }
}

/** @param {SubmitEvent} event */
function showBusy({ submitter }) {
  if (submitter instanceof HTMLButtonElement && submitter.dataset.busy) {
    submitter.disabled = true
    submitter.textContent = submitter.dataset.busy
  }
}

/**
 * The links for language, theme and secrets show the same page again, so they keep the place that was linked to.
 * @param {MouseEvent} event
 */
function keepPlace({ target }) {
  if (target instanceof HTMLAnchorElement && target.matches(':is(.bar, footer) [href^="?"]')) target.hash = location.hash
}

addEventListener('click', keepPlace)
addEventListener('submit', showBusy)
addEventListener('hashchange', reveal)
addEventListener('scroll', markRail, { passive: true })
reveal()
markRail()
