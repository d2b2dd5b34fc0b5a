// Findings about a turn: each statement with its verdict, and the edit, the command and the output that decide.
import { h } from './host.js'
import { badge, facts, list, paragraph, row } from './parts.js'

/** @import { Json, Say } from './host.js' */

/** @type {(lines: string[]) => object} */
const diffOf = (lines) =>
  h('pre', null, ...lines.map((line) => h('span', { 'data-tone': { '+': 'PASS', '-': 'FAIL' }[line[0]] }, `${line}\n`)))

/**
 * Findings often rest on the same evidence, which is spelt out only the first time.
 * @type {(findings: Json[], say: Say, options?: {withTurn?: boolean}) => object | null}
 */
export function findingRows(findings, say, { withTurn } = {}) {
  const spelt = new Set()
  const isFirst = (/** @type {unknown} */ part) => !spelt.has(JSON.stringify(part)) && spelt.add(JSON.stringify(part))
  return list(
    findings.map(({ verdict, title, turn, statement, reason, evidence, output }) => {
      const pairs = evidence.map((/** @type {Json} */ each) => {
        const earlier = each.turn !== turn && h('small', null, ` ${say('turn', each)}`)
        const diff = each.diff.length > 0 && isFirst(each) && diffOf(each.diff)
        return [say(each.kind), h('div', null, h('code', null, each.text), earlier, diff)]
      })
      if (output && isFirst(output)) pairs.push([say('output'), h('pre', null, output)])
      const heading = statement ? h('q', null, statement) : h('b', null, title)
      const when = withTurn && h('small', null, ` ${say('turn', { turn })}`)
      return row(badge(verdict), h('p', null, heading, when), paragraph(reason), facts(pairs))
    }),
  )
}
