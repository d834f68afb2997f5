import {type Edge, kit, type Repo, repoRule, type Skill} from '../src/rule.ts'

const {skill, skillPath} = kit.sample

const longestParagraph = 3000

/** Its paragraph names a skill that has the file, as in "see `other-skill`'s `references/x.md`". */
function belongsToNamedSkill(repo: Repo, byName: Map<string, string>, {from, reference}: Edge): boolean {
  const text = repo.text(from.path) ?? ''
  const before = text
    .slice(Math.max(0, reference.start - longestParagraph), reference.start)
    .split(/\n\s*\n/)
    .at(-1)
  const [after] = text.slice(reference.end, reference.end + longestParagraph).split(/\n\s*\n/, 1)
  const folders = `${before} ${after}`.match(/[\w-]+/g)?.flatMap((word) => byName.get(word) ?? []) ?? []
  return (
    reference.form !== 'link' &&
    folders.some((folder) => repo.lookup(kit.joinPath(folder, reference.path)).found === 'file')
  )
}

const indexes = new WeakMap<Skill, {byName: Map<string, string>; firstPaths: string[]}>()

/** A file of the skill that the pointer may have meant. Every skill has a SKILL.md, so that name says nothing. */
function likelyMeant({from: {skill}, reference, target}: Edge): string | undefined {
  if (!skill) return undefined
  if (!indexes.has(skill)) {
    const paths = skill.documents
      .map(({path}) => kit.pathFrom(skill.folder, path))
      .filter((path) => path !== 'SKILL.md')
    const byName = new Map(paths.toReversed().map((path) => [kit.nameOf(path), path]))
    indexes.set(skill, {byName, firstPaths: paths.slice(0, 200)})
  }
  const index = indexes.get(skill)
  return index?.byName.get(kit.nameOf(target.path)) ?? kit.nearest(reference.path, index?.firstPaths ?? [])
}

/** Where the folder is missing too, all the files that were to be in it are one fault. */
function causeOf(repo: Repo, {target}: Edge): string {
  const folder = kit.folderOf(target.path)
  return repo.lookup(folder).found === 'nothing' ? folder : target.path
}

function wording(repo: Repo, edge: Edge): {message: string; hint: string} {
  const {reference, target} = edge
  if (kit.gitIgnores(repo, target.path))
    return {
      message: `Git ignores \`${reference.path}\`, so an installed copy lacks it.`,
      hint: 'Commit the file, or tell the model how to make it.',
    }
  const state = target.found === 'loop' ? 'is a link in a loop' : 'does not exist'
  const verb = reference.use === 'run' || reference.use === 'execute' ? 'run' : 'read'
  const meant = likelyMeant(edge)
  return {
    message: `\`${reference.path}\` ${state}, so the model cannot ${verb} it on any host.`,
    hint: meant ? `Did you mean \`${meant}\`?` : 'Add the file, or remove the pointer.',
  }
}

export default repoRule({
  name: 'missing-file',
  severity: 'error',
  summary: 'Links, backticked paths, includes and script calls lead to files that exist.',
  why: "The model goes looking, finds nothing and makes do. A path that may belong to the user's project is a warning. Patterns and samples in fences are not reported. Where the wording calls a path an example, an output or optional, it is a warning if the structure speaks for it (a link, a variable, a near miss, or neighbours in its list that exist), and is otherwise left alone.",
  fix: 'Add the file, or correct the path. Where this change renames the file, `--fix` writes the new path.',
  check(repo, report) {
    const byName = new Map(repo.skills.map(({name, folder}) => [name, folder]))
    // gate-stub reports a stub that leads nowhere.
    for (const edge of kit.shownEdges(
      repo,
      ({target, gate}) => !gate && (target.found === 'nothing' || target.found === 'loop'),
    )) {
      const {from, reference} = edge
      const certainty = kit.meansOwnFile(repo, edge)
      // The pointers of a template are not the skill's. unclosed-fence reports the fence that let them out.
      if (!certainty || reference.spilledAt || belongsToNamedSkill(repo, byName, edge)) continue
      // A file that git ignores may be made by a step that the skill describes.
      const isBuilt = reference.form !== 'link' && kit.gitIgnores(repo, edge.target.path)
      report({
        file: from.path,
        line: reference.line,
        column: reference.column,
        ...wording(repo, edge),
        severity: certainty === 'likely' || isBuilt ? 'warning' : undefined,
        cause: certainty === 'likely' && reference.form === 'link' ? `links in ${from.path}` : causeOf(repo, edge),
        fix: kit.renameFix(repo, edge),
      })
    }
  },
  examples: [
    {
      bad: {[skillPath]: skill('Read `references/tone.md` first.')},
      good: {'skills/notes/references/tone.md': 'Be brief.\n'},
    },
  ],
})
