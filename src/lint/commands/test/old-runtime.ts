// Whether a program failed under an older interpreter than the plugin says that it needs.
import {spawnSync} from 'node:child_process'
import {onPath} from '../../../hosts-run/programs.ts'
import {allOf, type Failure, textOfFiles} from './failure.ts'

/** Each interpreter, the mark of its own error reports, and how a README, a manifest or a script asks for a version. */
const runtimes = [
  {title: 'Python', program: 'python3', reports: /^\s*File ".*", line \d/m, asks: /python3?\W{1,8}(3\.\d+)/gi},
  {
    title: 'Node',
    program: 'node',
    reports: /^Node\.js v\d|: bad option: /m,
    asks: /node(?:\.?js)?\W{1,8}v?(\d\d(?:\.\d+)?)\b/gi,
  },
]

/** How an interpreter meets syntax, a module, a function or a flag that is newer than itself. */
const faultOfVersion =
  /SyntaxError|ImportError|(?:module|type object) '.*' has no attribute|operand type\(s\) for \||is not a function|is not defined\n\s+at |bad option|ERR_UNKNOWN_FILE_EXTENSION/

const byVersion = (a: string, b: string): number => a.localeCompare(b, 'en', {numeric: true})

function installedVersion(program: string): string | undefined {
  const file = onPath(program)
  return file && /\d[\d.]+/.exec(spawnSync(file, ['--version'], {encoding: 'utf8'}).stdout)?.[0]
}

export function oldRuntime({subject, words, code}: Failure): string | undefined {
  const runtime = runtimes.find(({reports}) => reports.test(words))
  if (!runtime || !faultOfVersion.test(words)) return undefined
  const stated = `${code}\n${textOfFiles(subject, 'README.md', 'package.json', 'pyproject.toml')}`
  const [least] = allOf(stated, runtime.asks).toSorted(byVersion)
  const installed = least && installedVersion(runtime.program)
  return installed && byVersion(installed, least) < 0
    ? `It needs ${runtime.title} ${least}, and this machine has ${installed}.`
    : undefined
}
