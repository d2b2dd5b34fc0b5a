// The one classic script that DSH's page loads. It imports the modules of page/, which web/files.js serves.

/** @type {any} */ (window).__ModuleLoader__.load({
  id: 'dsh-plugin-gatescope',
  factory: (/** @type {(name: string) => any} */ require) => ({
    inject: ['slots', 'connection', 'locale'],
    apply(/** @type {any} */ host) {
      const entry = new URL('gatescope/index.js', document.baseURI)
      import(entry.href).then(({ start }) => start(host, require('react')))
    },
  }),
})
