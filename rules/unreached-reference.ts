import {needsStub} from '../src/lint/model/gates/gates.ts'
import {isEdited} from '../src/lint/model/git/new-lines.ts'
import type {Document, Repo, Skill} from '../src/lint/model/model.ts'
import {shownEdgesTo} from '../src/lint/model/pointers/meaning.ts'
import {unreachedIn} from '../src/lint/model/pointers/reach.ts'
import {isNamedAs} from '../src/lint/model/roles.ts'
import {isInside, nameOf, pathFrom} from '../src/lint/source/paths.ts'
import {readText} from '../src/lint/source/source.ts'
import {type Report, skillRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {skill, skillPath} from './shared/samples.ts'

function isMeantForModel(repo: Repo, document: Document, item: Skill): boolean {
  const {kind, path} = document
  const isReference = kind === 'reference' && /^references?\//i.test(pathFrom(item.folder, path))
  // gate-stub reports a gated file that nothing leads to.
  return isReference && !needsStub(repo, document) && !isNamedAs('record', path)
}

/** Different skills that share one set of references each get all of it, and each needs only a part. */
function sharedBetweenSkills({copyGroups, documents}: Repo): Set<string> {
  const groups = copyGroups.filter(({block}) => !block).map(({copies}) => copies.map(({path}) => path))
  return new Set(
    groups.filter((paths) => new Set(paths.map((path) => documents.get(path)?.skill?.name)).size > 1).flat(),
  )
}

/** This change adds the file, or edits a text of its skill that named it. */
function isLeftByChange(repo: Repo, {documents}: Skill, path: string): boolean {
  const past = repo.past()
  if (!past) return false
  const edited = documents.filter((from) => isEdited(repo, from.path))
  return edited.some((from) =>
    from.path === path ? !past.entries.has(path) : readText(past, from.path)?.includes(nameOf(path)),
  )
}

function unreached(repo: Repo, item: Skill, entered?: Set<string>): Report[] {
  return [...unreachedIn(repo, item, entered)]
    .filter((document) => isMeantForModel(repo, document, item))
    .map(({path}) => ({
      file: path,
      subject: 'unreached',
      message: 'Nothing leads here from SKILL.md, so no model reads this file.',
      hint: 'Say in SKILL.md when to read it, or delete it.',
      related: [{file: item.main.path, line: 1}],
      cause: item.path,
      optIn: !isLeftByChange(repo, item, path),
    }))
}

export default skillRule({
  name: 'unreached-reference',
  severity: 'warning',
  restsOn: 'git',
  summary: 'Something leads from SKILL.md to each document under `references/`.',
  why: 'No host sends or lists references. The model reads only those that it is told of. A README, a file of evals and a log of changes are for maintainers, and are not reported. Many older files are left on purpose, so a file is reported where this change adds it or takes its pointer away, and where the config or a flag asks for this rule.',
  fix: 'Say in SKILL.md when to read it, or delete it.',
  evidence: observed('claude', 'codex'),
  check(repo, report, documents) {
    const item = documents[0]?.skill
    const isUnread = ({facts, kind}: Document): boolean => !!facts.problem && (kind === 'skill' || kind === 'reference')
    if (item && documents.length > 1 && !documents.some(isUnread)) unreached(repo, item).forEach(report)
  },
  // Another skill may lead to a file, and from there to others.
  confirm(repo, reports) {
    if (reports.length === 0) return reports
    const skills = new Set(reports.map(({file}) => repo.documents.get(file)?.skill as Skill))
    const candidates = new Set([...skills].flatMap((item) => [...unreachedIn(repo, item)].map(({path}) => path)))
    const fromOutside = shownEdgesTo(repo, candidates).filter(
      ({from, target}) => target.found === 'file' && !(from.skill && isInside(target.path, from.skill.folder)),
    )
    const entered = new Set(fromOutside.map(({target}) => target.path))
    const spare = sharedBetweenSkills(repo)
    return [...skills].flatMap((item) => unreached(repo, item, entered)).filter(({file}) => !spare.has(file))
  },
  examples: [
    {
      before: {[skillPath]: skill('Draft.')},
      bad: {[skillPath]: skill('Draft.'), 'skills/notes/references/tone.md': 'Be brief.\n'},
      good: {[skillPath]: skill('Read `references/tone.md`, then draft.')},
    },
  ],
})
