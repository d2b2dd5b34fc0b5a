// DSH's web profile lists the files that a turn changed, but keeps the list in memory only.
import { lstat } from 'node:fs/promises'
import { resolve } from 'node:path'

/**
 * @typedef {object} Listing
 * @property {Record<string, number | null>} files when each was last changed, in milliseconds; null if it is gone
 * @property {boolean} is_complete
 */

/**
 * The list that a `workspace/changes` event announces. It has no order, so each file's own time supplies one.
 * @param {import('../host.js').Host} host
 * @param {import('../host.js').Session} session
 * @param {number} seq
 * @returns {Promise<Listing | undefined>} nothing outside git, where DSH lists only what its file tools wrote
 */
export async function changedFiles(host, session, seq) {
  await Promise.resolve() // DSH files the list just after it has announced it.
  const summary = host.get('workspaceChanges')?.summary(session.id, seq)
  if (!summary?.snapshot) return undefined
  const paths = summary.files.map(({ path }) => resolve(summary.cwd, path))
  // Unlike mtime, ctime also moves when a file is renamed or restored.
  const times = await Promise.all(paths.map((path) => lstat(path).then(({ ctimeMs }) => ctimeMs, () => null)))
  return { files: Object.fromEntries(paths.map((path, at) => [path, times[at]])), is_complete: paths.length === summary.total }
}
