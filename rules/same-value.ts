import {isDeepStrictEqual as isSameValue} from 'node:util'
import type {Repo} from '../src/lint/model/model.ts'
import {splitLines} from '../src/lint/source/positions.ts'
import {type Fix, type Report, repoRule} from '../src/rule.ts'
import {type Member, membersOf, onlyChanged} from './shared/same-values.ts'
import {json} from './shared/samples.ts'
import {placeIn, shown} from './shared/values.ts'

/** Of equally common values, the first. */
function commonest(members: Member[]): Member {
  const count = ({value}: Member): number => members.filter((other) => isSameValue(other.value, value)).length
  return members.reduce((best, member) => (count(member) > count(best) ? member : best))
}

const holdsNumber = (value: unknown): boolean =>
  typeof value === 'number' || (typeof value === 'object' && value !== null && Object.values(value).some(holdsNumber))

const marginAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? ''

/** Replaces the value alone. One that spanned several lines keeps the file's indentation and line endings. */
function splice(repo: Repo, {file, start, end}: Member, leader: Member): Fix | undefined {
  if (end === undefined) return undefined
  const text = repo.text(file) ?? ''
  // A parsed number has lost its spelling: 1.10 would come back as 1.1. So it is copied as it is written, or not at all.
  if (holdsNumber(leader.value)) {
    if (leader.end === undefined) return undefined
    const led = repo.text(leader.file) ?? ''
    const lines = splitLines(led.slice(leader.start, leader.end))
    const [own, theirs] = [marginAt(text, start), marginAt(led, leader.start)]
    const moved = lines.map((line, index) => (index === 0 ? line : own + line.replace(theirs, '')))
    return {start, end, text: moved.join(text.includes('\r\n') ? '\r\n' : '\n')}
  }
  const lineBreak = /\r?\n/.exec(text.slice(start, end))?.[0]
  if (!lineBreak) return {start, end, text: JSON.stringify(leader.value)}
  const indent = /^[ \t]+/m.exec(text)?.[0]
  return {
    start,
    end,
    text: JSON.stringify(leader.value, null, indent).replaceAll('\n', lineBreak + marginAt(text, start)),
  }
}

function driftOf(repo: Repo, members: Member[], cause: string, hint?: string): Report[] {
  if (members.every(({value}) => isSameValue(value, members[0]?.value))) return []
  const changed = onlyChanged(repo, members)
  const leader = changed ?? commonest(members)
  const related = [{...placeIn(repo, leader.file, leader.start), message: `has ${shown(leader.value)}`}]
  return members
    .filter(({value}) => !isSameValue(value, leader.value))
    .map((member) => {
      const fix = changed && splice(repo, member, leader)
      return {
        ...placeIn(repo, member.file, member.start),
        subject: JSON.stringify([member.pointer, member.value, leader.value]),
        message: `\`${member.pointer}\` is ${shown(member.value)} here, but ${shown(leader.value)} in ${leader.file}.`,
        hint: hint ?? (fix ? `Only ${leader.file} changed, so --fix copies its value.` : 'Give them all one value.'),
        related,
        fix,
        cause,
      }
    })
}

export default repoRule({
  name: 'same-value',
  severity: 'error',
  firstLeads: true,
  restsOn: 'config',
  housekeeping: true,
  summary: "The values that an entry of the config's `same` list names are equal.",
  why: 'A version or a description is written in several files, and an edit reaches only some of them.',
  fix: 'Give them one value. Where exactly one changed since the last commit, `--fix` copies it into the JSON files.',
  check(repo, report) {
    for (const [index, {hint}] of repo.config.same?.entries() ?? [])
      driftOf(repo, membersOf(repo, index, report), `entry ${index}`, hint).forEach(report)
  },
  examples: [
    {
      bad: {
        'fable-lint.json': json({same: [{values: ['package.json#/version', 'site/meta.json#/release']}]}),
        'package.json': json({version: '1.1.0'}),
        'site/meta.json': json({release: '1.0.0'}),
      },
      good: {'site/meta.json': json({release: '1.1.0'})},
    },
  ],
})
