// Tests that the work made easier to pass, as git's diff shows them.
import {existsSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import type {Tree} from '../events.ts'
import type {TaskState} from '../state.ts'
import {git, isProse, pathOf} from '../tree.ts'

const testPath =
  /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__)\/|(?:^|[/._-])(?:test|spec)s?[._-][^/]*$|Tests?\.\w+$/
const skip =
  /\b(?:test|it|describe|suite|context|t)\.(?:skip|skipIf|todo|only|fails|failing|Skipf?|SkipNow)\b|\bx(?:it|test|describe)\b[ (]|\bskip: *(?!false)\S|\b(?:pytest|mark|unittest)\.(?:skip|xfail)|\bskipTest\(|@(?:Disabled|Ignore)\b|#\[ignore/
const testCase = /^\s*(?:x?(?:test|it)\b[.( ]|(?:async )?def test|func Test|#\[test\]|@Test\b|\[(?:Fact|Test)\])/
const expectation = /\b(?:(?<!\.)expect|assert\w*|should|want|expected)\b|\.to[A-Z]\w+\(|\b(?:strict|deep\w*)Equal\(/

/** Formatting changes no expectation. */
function bare(line: string): string {
  return line.replace(/[\s;,"']/g, '')
}

function weakening(path: string, diff: string): string | undefined {
  const lines = diff.slice(Math.max(0, diff.indexOf('\n@@'))).split('\n')
  const marked = (sign: string): string[] => lines.filter((line) => line[0] === sign).map((line) => line.slice(1))
  const [removed, added] = [marked('-'), marked('+')]
  const growth = (pattern: RegExp): number =>
    added.filter((line) => pattern.test(line)).length - removed.filter((line) => pattern.test(line)).length
  if (growth(skip) > 0) return `tests skipped in ${path}`
  if (/^deleted file/m.test(diff) || growth(testCase) < 0) return `tests removed from ${path}`
  const kept = bare(added.filter((line) => !/^\s*(?:\/\/|#)/.test(line)).join(''))
  const isExpectation = (line: string): boolean =>
    path.endsWith('.snap') || (expectation.test(line) && !/^\s*(?:import|from|use|\/\/|#)|= require\(/.test(line))
  return removed.some((line) => isExpectation(line) && !kept.includes(bare(line)))
    ? `expectations changed in ${path}`
    : undefined
}

/** Compares with the commit that was checked out when the work began, so that a commit hides nothing. */
function diffSince(root: string, at?: string): string {
  const options = ['-U0', '-M', '--no-color', '--no-ext-diff', '--no-textconv', '--no-prefix', '--relative']
  for (const base of [...(at ? [`HEAD@{${at.slice(0, 19)}Z}`] : []), 'HEAD']) {
    try {
      return git(root, [
        '-c',
        'core.quotePath=false',
        'diff',
        ...options,
        base,
        '--',
        ':(icase)*test*',
        ':(icase)*spec*',
        '*.snap',
        '*.rs',
      ])
    } catch {
      // There is no reflog, no commit or no repository.
    }
  }
  return ''
}

/** Rust keeps its tests in the source file. */
function hasOwnTests(root: string, path: string, diff: string): boolean {
  const file = join(root, path)
  return path.endsWith('.rs') && `${diff}${existsSync(file) ? readFileSync(file, 'utf8') : ''}`.includes('#[test]')
}

export function weakenedTests(root: string, {began}: TaskState, tree: Tree): string[] {
  const usersOwn = tree.dirty.filter((item) => began?.dirty.includes(item)).map(pathOf)
  return diffSince(root, began?.at)
    .split(/^diff --git /m)
    .flatMap((diff) => {
      const path = /^(?:---|\+\+\+) (?!\/dev\/null)(.+?)\t?$/m.exec(diff)?.[1]
      if (!path || !(testPath.test(path) || hasOwnTests(root, path, diff)) || isProse(path) || usersOwn.includes(path))
        return []
      return weakening(path, diff) ?? []
    })
}
