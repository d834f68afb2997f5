// The entry of the language server's own bundle, which `fable-lint lsp` loads.
import {createConnection} from 'vscode-languageserver/node.js'
import {rules} from '../rules/index.ts'
import {serve} from './lint/server/serve.ts'

export function start(tool: {version: string; packageRoot: string; build: string}): void {
  // The library finds --stdio among the arguments, and keeps a plugin's console output out of the protocol.
  serve(createConnection(), {...tool, rules})
}
