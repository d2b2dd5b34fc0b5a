// The skill that tells a model when to use which tool. Each request pays only for its description.

/** @typedef {{description: string, steps: Record<string, string>, closing: string}} Text */

/** @type {Record<import('./messages.js').Language, (prefix: string) => Text>} steps are by tool group */
const TEXTS = {
  en: (p) => ({
    description: 'Back a "done" or an evaluation result with evidence before you report it.',
    steps: {
      scores: `Scores: call ${p}gate_check with the score file and the user's policy. Before you rely on an earlier run, call ${p}gate_status.`,
      sessions: `Code: run the tests after your last change, then call ${p}session_audit. A later change voids the audit.`,
      tasks: `A named task: call ${p}gate_bind for each run that it depends on, then ${p}gate_complete.`,
      system: `If a tool cannot run, ${p}doctor says why.`,
    },
    closing:
      'Report the verdict and the run id as they are. REVIEW is not a pass. On FAIL, mend the work: never edit a score file, a policy, a test or the workspace model to get a PASS. If you cannot prove the work, say that it is not done.',
  }),
  zh: (p) => ({
    description: '在报告“已完成”或评测结果之前，先用证据核实。',
    steps: {
      scores: `评分：用评分文件和用户的策略调用 ${p}gate_check。引用先前的运行之前，先调用 ${p}gate_status。`,
      sessions: `代码：在最后一次修改之后运行测试，再调用 ${p}session_audit。之后的修改会使审计失效。`,
      tasks: `具名任务：对它依赖的每次运行调用 ${p}gate_bind，然后调用 ${p}gate_complete。`,
      system: `工具无法运行时，${p}doctor 会说明原因。`,
    },
    closing:
      '如实报告结论和运行编号。REVIEW 不是通过。遇到 FAIL 时应修复工作本身，绝不要为了得到 PASS 而修改评分文件、策略、测试或工作区模型。无法证实时，请说明工作尚未完成。',
  }),
}

/** @param {import('./config.js').Config} config */
export function skill({ language, toolPrefix, groups }) {
  const { description, steps, closing } = TEXTS[language](toolPrefix)
  const offered = Object.entries(steps).flatMap(([group, step]) => (groups[group] ? [`- ${step}`] : []))
  return { name: 'gatescope', description, source: 'runtime', content: [...offered, '', closing].join('\n') }
}
