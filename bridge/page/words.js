// The page's labels. Reasons and next steps come from the core. A key that is not here is shown as it is.

/** @type {Record<string, [english: string, chinese: string]>} */
const LABELS = {
  PASS: ['PASS', '通过'],
  FAIL: ['FAIL', '未通过'],
  REVIEW: ['REVIEW', '待复核'],
  recheck: ['Re-check', '重新检查'],
  checking: ['Checking…', '正在检查…'],
  lost: ['Gatescope cannot be reached, so this is not confirmed.', '无法连接 Gatescope，结论未经确认。'],
  odd: ['Gatescope gave no usable answer, so this is not confirmed.', 'Gatescope 没有给出可用的答复，结论未经确认。'],
  retry: ['Re-check once DSH is connected.', '请在 DSH 恢复连接后重新检查。'],
  asOf: ['as of {time}', '截至 {time}'],
  turn: ['turn {turn}', '第 {turn} 轮'],
  more: ['and {count} more', '另有 {count} 项'],

  // A turn
  unjudged: ['Not judged', '未判定'],
  installing: [
    'Gatescope is setting itself up. Verdicts appear here when it has finished.',
    'Gatescope 正在进行首次安装，完成后会在此显示判定。',
  ],
  advice: ['Advice ({count})', '建议（{count}）'],
  edit: ['Edit', '修改'],
  command: ['Command', '命令'],
  call: ['Call', '调用'],
  output: ['Output', '输出'],

  // The guard
  denied: ['Denied', '已拒绝'],
  reminded: ['Reminded', '已提醒'],
  held: ['Held', '已暂扣'],
  sent_back: ['Sent back', '已退回'],
  unproven: ['Still unproven', '仍未证实'],
  unguarded: ['Unguarded', '未受守护'],
  partly_guarded: ['Partly guarded', '部分守护'],
  times: ['{count} times', '{count} 次'],

  // A run
  gate_check: ['Score gate', '评分门禁'],
  gate_replay: ['Replay', '回放'],
  gate_status: ['Run status', '运行状态'],
  gate_batch: ['Batch', '批量检查'],
  propose_rules: ['Proposed rules', '提议的规则'],
  session_audit: ['Session audit', '会话审计'],
  looser: ['under a looser gate', '门槛已放宽'],
  looserThanBefore: [
    'This passed under a looser gate than an earlier run, whose verdict stands.',
    '这次通过所用的门槛比先前的运行宽松，先前的结论仍然有效。',
  ],
  was: ['was {verdict} when checked', '检查时为“{verdict}”'],
  then: ['When checked', '检查时的结果'],
  next: ['Next: ', '下一步：'],
  needs: ['needs {bound}', '要求 {bound}'],
  eachRow: ['each row {bound}', '每行 {bound}'],
  scored: ['{valid} of {total} rows scored', '{total} 行中 {valid} 行有评分'],
  mean: ['mean', '平均值'],
  percentile: ['percentile', '百分位数'],
  min: ['min', '最小值'],
  max: ['max', '最大值'],
  pass_rate: ['pass rate', '通过率'],
  warn: ['warning only', '仅警告'],
  accepted: ['Accepted by {by}: {reason}', '已由 {by} 接受：{reason}'],
  evidence: ['Evidence', '证据'],
  changes: ['Changes ({count})', '变化（{count}）'],
  run: ['Run', '运行编号'],
  checked: ['Checked', '检查时间'],
  session: ['Session', '会话'],
  model: ['Rules', '规则'],
  presets: ['the presets', '预设规则'],
  judges: ['Judged by', '判定组件'],
  reason: ['Reason', '原因'],
  note: ['Note', '提示'],
  input: ['Input', '输入'],
  policy: ['Policy', '策略'],
  baseline: ['Baseline', '基线'],

  // A task
  task: ['Task {label}', '任务 {label}'],
  open: ['Open', '未完成'],
  refused: ['Refused', '已驳回'],
  complete: ['Complete', '已完成'],
  openMeans: ['It completes once each of its runs passes.', '各次运行全部通过后，任务才能完成。'],
  refusedMeans: ['Gatescope refused this, so the task is not complete.', 'Gatescope 驳回了这次请求，任务尚未完成。'],
  completeMeans: ['Each of its runs was judged again, and passed.', '各次运行均已重新判定并通过。'],
  taskLapsed: ['It was completed, but its runs do not all pass now.', '任务曾经完成，但它的运行现在并非全部通过。'],
  lapsed: ['evidence has changed since', '此后证据有变'],
  boundRuns: ['Its runs, as they stand now', '各次运行的当前状态'],

  // Proposed rules
  proposals: ['Rules that await your approval ({count})', '等待你批准的规则（{count}）'],
  blocks: ['Blocks', '阻止'],
  warns: ['Warns', '警告'],
  preview: [
    'Stored sessions tried: {sessions}. It gave {passed} PASS, {failed} FAIL and {unproven} REVIEW.',
    '在 {sessions} 个已存储的会话上试运行：通过 {passed} 项，未通过 {failed} 项，待复核 {unproven} 项。',
  ],
  approve: [
    'Type `/gatescope approve` to keep them all, or name some of them after it.',
    '输入 `/gatescope approve` 全部采用，或在其后写上要采用的规则。',
  ],

  // The summary
  findings: ['Findings', '判定'],
  runs: ['Runs', '运行'],
  tasks: ['Tasks', '任务'],
  guard: ['Guard', '守护'],
  unlisted: ['/gatescope all lists {count} more.', '输入 /gatescope all 可查看其余 {count} 项。'],

  // Settings
  unsaved: ['Not saved: {error}', '未能保存：{error}'],
  'setting.guard': ['Guard', '守护'],
  'guard.off': ['Off', '关闭'],
  'guard.off.means': ['The agent is never interrupted.', '从不打断智能体。'],
  'guard.remind': ['Remind', '提醒'],
  'guard.remind.means': [
    'The agent is told when a call breaks a rule, and is sent back when its work or its claim fails.',
    '调用违反规则时提醒智能体；工作或声明未通过时将其退回。',
  ],
  'guard.enforce': ['Enforce', '强制'],
  'guard.enforce.means': [
    'As Remind, but such a call is denied, and a goal cannot be completed on a FAIL.',
    '同“提醒”，但违规的调用会被拒绝，未通过时也不能完成目标。',
  ],
  'setting.sendBackOn': ['With the guard on, send the agent back', '守护开启时，何时退回智能体'],
  'sendBackOn.fail': ['On FAIL', '仅在未通过时'],
  'sendBackOn.fail.means': ['The log shows that something is wrong.', '日志表明确有问题。'],
  'sendBackOn.review': ['On REVIEW too', '待复核时也退回'],
  'sendBackOn.review.means': ['Also when the log does not settle it.', '日志无法证实时同样退回。'],
  'setting.verdictLine': ['Verdict under each reply', '回复下方的判定'],
  'verdictLine.true': ['Shown', '显示'],
  'verdictLine.true.means': ['For each turn that changed code or made a claim.', '适用于修改了代码或作出声明的每一轮。'],
  'verdictLine.false': ['Hidden', '隐藏'],
  'verdictLine.false.means': ["Runs, tasks and the guard's acts still show.", '运行、任务和守护的动作仍会显示。'],
}

/** @type {(key: string, language: 'en' | 'zh') => string} */
export const label = (key, language) => (Object.hasOwn(LABELS, key) ? LABELS[key][language === 'zh' ? 1 : 0] : key)
