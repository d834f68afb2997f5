import {type Document, kit, type Repo, repoRule, type Skill} from '../src/rule.ts'

const {skill, skillPath} = kit.sample

/** A README, a file of evals and a log of changes are for maintainers. */
const forMaintainers = /^readme|(?:\bevals?|changelog|history|[-_]log)\.md$/i

function isMeantForModel({kind, path, gate}: Document, {folder}: Skill): boolean {
  const isReference = kind === 'reference' && /^references?\//i.test(kit.pathFrom(folder, path))
  return isReference && !gate && !forMaintainers.test(kit.nameOf(path))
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
  const edited = documents.filter((from) => past.entries.get(from.path)?.id !== repo.entries.get(from.path)?.id)
  return edited.some((from) =>
    from.path === path ? !past.entries.has(path) : kit.readText(past, from.path)?.includes(kit.nameOf(path)),
  )
}

export default repoRule({
  name: 'unreached-reference',
  severity: 'warning',
  restsOn: 'git',
  summary: 'Something leads from SKILL.md to each document under `references/`.',
  why: 'No host sends or lists references. The model reads only those that it is told of. A README, a file of evals and a log of changes are for maintainers, and are not reported. Many older files are left on purpose, so a file is reported where this change adds it or takes its pointer away, and where the config or a flag asks for this rule.',
  fix: 'Say in SKILL.md when to read it, or delete it.',
  evidence: kit.observed('claude', 'codex'),
  check(repo, report) {
    const fromOutside = kit.shownEdges(
      repo,
      ({from, target}) => target.found === 'file' && !(from.skill && kit.isInside(target.path, from.skill.folder)),
    )
    const elsewhere = new Set(fromOutside.map(({target}) => target.path))
    const spare = sharedBetweenSkills(repo)
    for (const item of repo.skills.filter(
      ({documents}) =>
        documents.length > 1 &&
        !documents.some(({facts, kind}) => facts.problem && (kind === 'skill' || kind === 'reference')),
    )) {
      const unreached = [...kit.unreachedIn(repo, item, elsewhere)]
      for (const {path} of unreached.filter((document) => isMeantForModel(document, item) && !spare.has(document.path)))
        report({
          file: path,
          message: 'Nothing leads here from SKILL.md, so no model reads this file.',
          hint: 'Say in SKILL.md when to read it, or delete it.',
          related: [{file: item.main.path, line: 1}],
          cause: item.path,
          optIn: !isLeftByChange(repo, item, path),
        })
    }
  },
  examples: [
    {
      before: {[skillPath]: skill('Draft.')},
      bad: {[skillPath]: skill('Draft.'), 'skills/notes/references/tone.md': 'Be brief.\n'},
      good: {[skillPath]: skill('Read `references/tone.md`, then draft.')},
    },
  ],
})
