// Gatescope's part of its page under DSH's Plugins. A choice is saved as soon as it is made.
import { ask, h, React, useWords } from './host.js'

/** @import { Json } from './host.js' */

const CHOICES = { guard: ['off', 'remind', 'enforce'], sendBackOn: ['fail', 'review'], verdictLine: [true, false] }

export function Settings() {
  const [say, language] = useWords()
  const [{ config, error, isSaving }, setState] = React.useState({})

  /** @param {Json} question */
  async function exchange(question) {
    const answer = await ask({ ...question, language }).catch(() => ({ error: say('lost') }))
    setState((/** @type {Json} */ before) => ({ config: answer.config ?? before.config, error: answer.error }))
  }
  React.useEffect(() => void exchange({ ask: 'settings' }), [])

  /** @type {(key: string, value: unknown) => object} */
  function choice(key, value) {
    const onChange = () => {
      setState({ config, isSaving: true })
      exchange({ ask: 'save', change: { [key]: value } })
    }
    const input = h('input', { type: 'radio', name: `gatescope-${key}`, checked: config[key] === value, onChange })
    return h('label', null, input, h('b', null, say(`${key}.${value}`)), h('small', null, say(`${key}.${value}.means`)))
  }

  const groups = Object.entries(config ? CHOICES : {}).map(([key, values]) =>
    h('fieldset', { disabled: isSaving }, h('legend', null, say(`setting.${key}`)), ...values.map((value) => choice(key, value))),
  )
  return h('form', { className: 'gatescope gatescope-settings' }, ...groups, error && h('p', { role: 'alert' }, say('unsaved', { error })))
}
