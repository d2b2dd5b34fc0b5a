// The rules that `/gatescope setup` has proposed, which a person must see before approving them.
import { h, useWords } from './host.js'
import { badge, card, list, paragraph, row } from './parts.js'

/** @import { Json } from './host.js' */

/** @param {{rules: Json[]}} props */
export function Proposals({ rules }) {
  const [say] = useWords()
  const rows = rules.map(({ id, severity, canon, archetype, params, preview }) =>
    row(
      badge(severity === 'fail' ? 'blocks' : 'warns', 'none'),
      h('p', null, h('b', null, id)),
      paragraph(canon),
      h('p', null, h('code', null, `${archetype} ${JSON.stringify(params)}`)),
      preview && h('small', null, say('preview', preview)),
    ),
  )
  return card('none', {}, h('b', null, say('proposals', { count: rules.length })), list(rows), paragraph(say('approve')))
}
