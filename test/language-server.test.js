import {spawn} from 'node:child_process'
import {join} from 'node:path'
import {pathToFileURL} from 'node:url'
import {expect, onTestFinished, test} from 'vitest'
import {createMessageConnection} from 'vscode-jsonrpc/node'
import {A, gated, json, skill, stub} from './support/files.js'
import {checkout, env, repo} from './support/repos.js'

// The remark language server is this library, started with remark's names.
const server = `import {createUnifiedLanguageServer} from 'unified-language-server'
  createUnifiedLanguageServer({configurationSection: 'remark', packageField: 'remarkConfig', pluginPrefix: 'remark',
    processorName: 'remark', processorSpecifier: 'remark', rcName: '.remarkrc'})`

test('an editor gets diagnostics for unsaved text, and loses them when it is mended', async () => {
  const linked = ['remark', 'unified-language-server'].map((name) => [
    `node_modules/${name}`,
    {link: join(checkout, 'node_modules', name)},
  ])
  const project = repo({
    ...gated,
    ...Object.fromEntries(linked),
    'node_modules/fable-lint': {link: checkout},
    '.gitignore': 'node_modules\n',
    '.remarkrc.json': json({plugins: ['fable-lint/remark']}),
    'server.mjs': server,
  })
  const child = spawn(process.execPath, ['server.mjs', '--stdio'], {cwd: project.root, env})
  onTestFinished(() => child.kill())
  const editor = createMessageConnection(child.stdout, child.stdin)
  const after = (method, params) =>
    new Promise((resolve) => {
      editor.onNotification('textDocument/publishDiagnostics', ({diagnostics}) => resolve(diagnostics))
      editor.sendNotification(method, params)
    })
  editor.listen()
  await editor.sendRequest('initialize', {processId: null, capabilities: {}, rootUri: pathToFileURL(project.root).href})
  const uri = pathToFileURL(project.path(A)).href
  const text = skill(`${stub}\n😀 Fable`, 'a')
  expect(
    await after('textDocument/didOpen', {textDocument: {uri, languageId: 'markdown', version: 1, text}}),
  ).toMatchObject([{source: 'fable-lint', code: 'no-gated-term', severity: 1, range: {start: {line: 7, character: 3}}}])
  expect(
    await after('textDocument/didChange', {textDocument: {uri, version: 2}, contentChanges: [{text: gated[A]}]}),
  ).toEqual([])
})
