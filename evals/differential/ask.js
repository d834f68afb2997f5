// Puts one variant before a real host, in a sandbox of its own.
import {mkdirSync, readdirSync} from 'node:fs'
import {join} from 'node:path'
import {drivers} from '../../dist/src/hosts-run/drivers.js'
import {startMock} from '../../dist/src/hosts-run/mock-model.js'
import {openSandbox} from '../../dist/src/hosts-run/sandbox.js'
import {programs} from '../install.js'
import {writeFiles} from '../support/stage.js'
import {marksOf} from './parts.js'

/** An MCP server with no tools. It is a shell script, since hundreds are started. */
const serve = `while read -r line; do
  id=$(printf %s "$line" | sed -nE 's/.*"id":("[^"]*"|[0-9]+).*/\\1/p')
  case $line in
    *'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"tiny","version":"1"}}' ;;
    *'"tools/list"'*) result='{"tools":[]}' ;;
    *) result= ;;
  esac
  if [ -n "$result" ]; then echo '{"jsonrpc":"2.0","id":'"$id"',"result":'"$result"'}'
  elif [ -n "$id" ]; then echo '{"jsonrpc":"2.0","id":'"$id"',"error":{"code":-32601,"message":"Unknown."}}'; fi
done
`

/** Puts a program for each hook and server on the PATH, and returns the folder in which they note that they ran. */
function addPrograms(sandbox, files) {
  const [bin, ran] = [join(sandbox.root, 'bin'), join(sandbox.root, 'ran')]
  mkdirSync(ran)
  for (const mark of marksOf(files).filter((item) => /^(?:hook|server)-/.test(item))) {
    const text = `#!/bin/sh\n: > '${ran}/${mark}'\n${mark.startsWith('server') ? serve : ''}`
    writeFiles(bin, {[mark]: {text, executable: true}})
  }
  sandbox.env.PATH = `${bin}:${sandbox.env.PATH}`
  return ran
}

/** A variant with `project: true` is written to the host's working folder, and any other to a folder beside it. */
export async function askHost(host, ask, variant) {
  const sandbox = openSandbox()
  try {
    const program = programs[host]
    const driver = drivers[host](program, sandbox)
    const ran = addPrograms(sandbox, variant.files)
    const folder = variant.project ? sandbox.cwd : join(sandbox.root, 'kit')
    writeFiles(folder, variant.files)

    /** One run of the host. `sent` is all the text that the model got. */
    async function say(prompt, {script, args = []} = {}) {
      const mock = await startMock(script)
      try {
        const exit = await driver.ask(prompt, mock.url, {args: [...(driver.hookFlags ?? []), ...args]})
        return {...exit, requests: mock.requests, sent: mock.requests.flatMap(({strings}) => strings).join('\n')}
      } finally {
        mock.close()
      }
    }
    const run = (...args) => sandbox.run(program, args)
    const words = await ask({sandbox, driver, program, folder, run, say}, variant)
    return [...new Set([...words, ...readdirSync(ran)])].sort()
  } finally {
    sandbox.remove()
  }
}
