// Serves the modules and the style of page/. They are the package's own code, so they need no login.
import { readdirSync, readFileSync } from 'node:fs'

const FOLDER = new URL('../page/', import.meta.url)

/** @param {import('../host.js').Host} host */
export function servePage(host) {
  host.inject(['webServer'], (scope) => {
    for (const name of readdirSync(FOLDER)) {
      const type = `text/${name.endsWith('.css') ? 'css' : 'javascript'}; charset=utf-8`
      /** @type {import('node:http').RequestListener} */
      const handler = (_request, response) =>
        response.writeHead(200, { 'content-type': type, 'cache-control': 'no-cache' }).end(readFileSync(new URL(name, FOLDER)))
      scope.effect(() => scope.webServer.register({ kind: 'exact', path: `/gatescope/${name}`, handler }))
    }
  })
}
