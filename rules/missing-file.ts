import {type Edge, kit, type Repo, repoRule} from '../src/rule.ts'

const {skill, skillPath} = kit.sample

/** As in "see `other-skill`'s `references/x.md`". */
function belongsToNamedSkill(repo: Repo, byName: Map<string, string>, {from, reference}: Edge): boolean {
  const nearby = repo.text(from.path)?.slice(Math.max(0, reference.start - 150), reference.end + 100) ?? ''
  const folders = nearby.match(/[\w-]+/g)?.flatMap((word) => byName.get(word) ?? []) ?? []
  return (
    reference.form !== 'link' &&
    folders.some((folder) => repo.lookup(kit.joinPath(folder, reference.path)).found === 'file')
  )
}

export default repoRule({
  name: 'missing-file',
  severity: 'error',
  summary: 'Links, backticked paths, includes and script calls lead to files that exist.',
  why: "The model goes looking, finds nothing and makes do. A path that may belong to the user's project is a warning. Examples, patterns, files that are to be written, optional files and samples in fences are not reported.",
  fix: 'Add the file, or correct the path.',
  check(repo, report) {
    const byName = new Map(repo.skills.map(({name, folder}) => [name, folder]))
    // gate-stub reports a stub that leads nowhere.
    for (const edge of kit.shownEdges(
      repo,
      ({target, gate}) => !gate && (target.found === 'nothing' || target.found === 'loop'),
    )) {
      const {from, reference, target} = edge
      const certainty = kit.meansOwnFile(repo, edge)
      if (!certainty || belongsToNamedSkill(repo, byName, edge)) continue
      const own = from.skill?.documents.map(({path}) => kit.pathFrom(from.skill?.folder ?? '', path)) ?? []
      const meant =
        own.find((path) => kit.nameOf(path) === kit.nameOf(target.path)) ??
        kit.nearest(reference.path, own.slice(0, 200))
      report({
        file: from.path,
        line: reference.line,
        column: reference.column,
        message: `\`${reference.path}\` ${target.found === 'loop' ? 'is a link in a loop' : 'does not exist'}, so the model cannot ${reference.use === 'run' || reference.use === 'execute' ? 'run' : 'read'} it on any host.`,
        hint: meant ? `Did you mean \`${meant}\`?` : 'Add the file, or remove the pointer.',
        severity: certainty === 'likely' ? 'warning' : undefined,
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
