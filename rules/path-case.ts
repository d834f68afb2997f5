import {shipsTo} from '../src/lint/model/installs/platforms.ts'
import type {Edge, Repo} from '../src/lint/model/model.ts'
import {isRun, meansOwnFile, shownEdges} from '../src/lint/model/pointers/meaning.ts'
import {isInside} from '../src/lint/source/paths.ts'
import {skillRule} from '../src/rule.ts'
import {skill, skillPath} from './shared/samples.ts'

/** This change has altered the case of a file's name, which was as the pointer has it. */
function wasSpeltSo(repo: Repo, {reference, target}: Edge): boolean {
  const written = reference.path.replace(/^(?:\.\.?\/)+/, '')
  return [...repo.lostFiles()].some(
    (path) => path.toLowerCase() === target.path.toLowerCase() && path.endsWith(written),
  )
}

export default skillRule({
  name: 'path-case',
  severity: 'error',
  hurtsEveryHost: true,
  restsOn: 'git',
  summary: 'A path is spelt in the same case as its file.',
  why: 'It works on macOS and Windows, where it was written, and fails on Linux. It is an error for a file that is run, for a link outside the references, and where this change alters the case of the name. Otherwise it is a warning.',
  fix: '`--fix` corrects the path.',
  check(repo, report, documents) {
    if (!shipsTo(repo, 'linux')) return
    for (const edge of shownEdges(
      repo,
      documents,
      ({target, reference}) => target.found === 'other-case' && !reference.sample,
    )) {
      const {from, reference, target} = edge
      const {path, start, end, line, column, use} = reference
      const certainty = meansOwnFile(repo, edge)
      // A bare name counts when the reader is sent there and the skill has such a file, unless it is one that every project has.
      const common = /^(?:readme|claude|agents|changelog|skill|license)\.md$/i.test(path)
      if (
        !certainty &&
        (common || !use || from.kind !== 'skill' || !from.skill || !isInside(target.path, from.skill.folder))
      )
        continue
      // A file of that name at the top of the repo is a namesake, unless the path leads there.
      const isElsewhere = !!from.skill && !isInside(target.path, from.skill.folder)
      if (isElsewhere && !reference.base && !path.replace(/^\.\//, '').includes('/')) continue
      const right = target.path.split('/')
      const parts = path.replace(/\/$/, '').split('/')
      const text =
        parts.map((part, index) => (/^\.*$/.test(part) ? part : (right.at(index - parts.length) ?? part))).join('/') +
        (path.endsWith('/') ? '/' : '')
      const plain = end - start === path.length && text !== path && text.toLowerCase() === path.toLowerCase()
      const brokenByChange = wasSpeltSo(repo, edge)
      const isMainLink = from.kind !== 'reference' && (certainty === 'certain' || reference.form === 'link')
      report({
        file: from.path,
        line,
        column,
        subject: path,
        message: `\`${path}\` is spelt \`${text}\` on disk, so it is not found on Linux.`,
        // A bare name may be that of an output, and the model may never follow a pointer between references.
        severity: brokenByChange || isRun(edge) || isMainLink ? undefined : 'warning',
        brokenByChange,
        fix: plain && (certainty !== 'likely' || reference.form === 'link') ? {start, end, text} : undefined,
        cause: `${from.path} ${target.path}`,
      })
    }
  },
  examples: [
    {
      bad: {[skillPath]: skill('To fill in a form, read FORMS.md.'), 'skills/notes/forms.md': 'Use ink.\n'},
      good: {[skillPath]: skill('To fill in a form, read forms.md.')},
    },
  ],
})
