import js from '@eslint/js'
import globals from 'globals'

export default [
  { ignores: ['.*/', 'dist/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.nodeBuiltin },
    rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  { files: ['bridge/client.js', 'bridge/page/*.js', 'python_core/**/static/*.js'], languageOptions: { globals: globals.browser } },
  {
    files: ['bridge/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^(?!node:|\\.)', message: 'The bridge imports only Node and its own files.' }] },
      ],
    },
  },
]
