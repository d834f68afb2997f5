// Reads the commands in a README that add a marketplace and install a plugin from it.
import {hostIds} from '../../src/hosts/hosts.ts'

export interface InstallLine {
  line: number
  column: number
  plugin: string
  marketplace: string
  /** The host. Absent for `/plugin` within a session. */
  program?: string
  /** What the nearest `marketplace add` above it adds, for the same program. */
  added?: string
}

/** `/plugin` within a session, or `PROGRAM plugin` in a shell. */
const start = String.raw`(?:(?<![\w/.])/|(?<![\w.-])([\w.-]+) )plugins? `
const options = String.raw`(?:(?:--scope|-s) \w+ |--?[\w=-]+ )*`
const adding = new RegExp(String.raw`${start}marketplace add ${options}["']?([^\s"'\x60]+)`)
const installing = new RegExp(
  String.raw`${start}(?:install|add|i) ${options}["']?([\w.-]+)@([\w./-]*\w)(?![\w<{$-])`,
  'g',
)

/** An `add` further up than this belongs to another set of instructions. */
const linesApart = 30
const longestLine = 2000

/** `claude.exe` and `claude-code` both start Claude Code. */
const hostOf = (program: string): string | undefined =>
  hostIds.find((id) => program.toLowerCase().split(/[.-]/).includes(id))

export function installLines(text: string): InstallLine[] {
  const found: InstallLine[] = []
  let last: {source?: string; program?: string; index: number} | undefined
  for (const [index, written] of text.split('\n').entries()) {
    if (!written.includes('plugin') || written.length > longestLine) continue
    const add = adding.exec(written)
    if (add) last = {program: add[1], source: add[2], index}
    for (const {index: at, 1: program, 2: plugin = '', 3: marketplace = ''} of written.matchAll(installing)) {
      const added = last && last.program === program && index - last.index <= linesApart ? last.source : undefined
      const host = program && hostOf(program)
      // Another program may take other names after `@`.
      if (!program || host) found.push({line: index + 1, column: at + 1, plugin, marketplace, program: host, added})
    }
  }
  return found
}

/** `owner/name` in lower case, from a URL or from GitHub's short form. */
export function repoNamed(source: string): string {
  const path = source.replace(/#.*|(?<=\/[^/]*)@[^/]*$|\/tree\/.*/, '').replace(/(?:\.git)?\/?$/, '')
  return path.split(/[/:]/).slice(-2).join('/').toLowerCase()
}
