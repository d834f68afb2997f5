import {join} from 'node:path'
import {pathToFileURL} from 'node:url'
import {parseFlags} from '../../shared/flags.ts'
import {UsageError} from '../../shared/usage-error.ts'
import type {Command, Tool} from './command.ts'

/** The server is a bundle of its own, so that no other command pays for loading it. */
export const lsp: Command = async (args, {importModule = (url) => import(url), packageRoot, version, build}) => {
  // VS Code adds --clientProcessId, which the server's library reads.
  const {flags, words} = parseFlags(args, {stdio: {type: 'boolean'}, clientProcessId: {type: 'string'}})
  if (!flags.stdio || words.length > 0) throw new UsageError('Have your editor run `fable-lint lsp --stdio`.')
  const bundle = pathToFileURL(join(packageRoot, 'dist/cli/language-server.cjs')).href
  const server = (await importModule(bundle)) as {
    default: {start(tool: Pick<Tool, 'packageRoot' | 'version' | 'build'>): void}
  }
  server.default.start({packageRoot, version, build})
  return 0
}
