import {type Document, kit, type Repo, type Report, repoRule, type Skill} from '../src/rule.ts'

const {gatedSkill, skill, skillPath, stub} = kit.sample

/** The gated file that a pointer leads to. A bare file name is enough for a model to find it. */
function gatedTarget(repo: Repo, from: Document, path: string, written: string): Document | undefined {
  const target = repo.documents.get(path)
  if (target || written.includes('/')) return target?.gate ? target : undefined
  return from.skill?.documents.find((item) => item.gate && kit.nameOf(item.path) === written)
}

function leaks(repo: Repo, from: Document): Report[] {
  return repo.edges(from).flatMap(({reference, target, gate}) => {
    const gated = gate ? undefined : gatedTarget(repo, from, target.path, reference.path)
    if (!gated?.gate || from.gate?.host === gated.gate.host || gated.gate.allows(from.path)) return []
    const host = kit.hosts[gated.gate.host].title
    const inSkill = from.kind === 'skill'
    return {
      file: from.path,
      line: reference.line,
      column: reference.column,
      message: `This points at the gated file \`${reference.path}\` ${inSkill ? `without the condition that the host is ${host}` : 'from text that is not gated'}, so any host may load it.`,
      hint: inSkill
        ? `Write: "Only if the host is positively ${host}, load \`${reference.path}\`."`
        : 'Remove the pointer. Only the stub in SKILL.md may name this file.',
      related: [{file: gated.path, line: 1, message: 'the gated file'}],
    }
  })
}

function stubFaults(repo: Repo, {main, documents, folder}: Skill): Report[] {
  const stubs = repo.edges(main).filter(({gate}) => gate)
  const gated = documents.filter(({gate}) => gate)
  const reports: Report[] = []
  for (const {path, gate} of gated) {
    // A pointer without its condition is reported as a leak.
    const pointed = [main, ...gated].some(
      (from) => from.path !== path && repo.edges(from).some(({target}) => target.path === path),
    )
    if (pointed || !gate) continue
    reports.push({
      file: main.path,
      message: `This skill holds the gated file \`${kit.pathFrom(folder, path)}\`, but no stub loads it.`,
      hint: `Add: "Only if the host is positively ${kit.hosts[gate.host].title}, load \`${kit.pathFrom(folder, path)}\`."`,
      related: [{file: path, line: 1, message: 'the gated file'}],
    })
  }
  for (const {reference, target} of stubs) {
    if (target.found !== 'nothing') continue
    reports.push({
      file: main.path,
      line: reference.line,
      column: reference.column,
      message: `The stub loads \`${reference.path}\`, which does not exist.`,
      hint: 'Restore the file, or remove the stub.',
    })
  }
  if ((gated.length > 0 || stubs.length > 0) && !main.facts.hasFallback) {
    reports.push({
      file: main.path,
      line: stubs[0]?.reference.line,
      message:
        "The stub's second statement is missing, so another host is left to guess what a model named in the prompt means.",
      hint: 'Add: "If the prompt names a model that this skill does not recognize, go on with the session model."',
    })
  }
  return reports
}

export default repoRule({
  name: 'gate-stub',
  severity: 'error',
  summary: 'A skill with a gated file has both stub statements, and nothing else points at that file.',
  why: 'The stub is the only way into a gated file. Without its condition every host follows the pointer. Without the second statement, a model on another host has to guess what to do when the prompt names a model it does not know.',
  fix: 'Put both statements in SKILL.md, and remove every other pointer from ungated text.',
  check(repo, report) {
    for (const plugin of repo.plugins.filter(({gates}) => gates.length > 0)) {
      for (const item of plugin.skills) if (!item.main.facts.problem) stubFaults(repo, item).forEach(report)
      for (const from of plugin.documents) {
        if (['skill', 'reference', 'command', 'agent'].includes(from.kind) && kit.isShown(repo, from))
          leaks(repo, from).forEach(report)
      }
    }
    for (const [index, {files = []}] of repo.config.gates?.entries() ?? [])
      kit.filesNamed(repo, files, ['gates', index, 'files']).faults.forEach(report)
  },
  examples: [
    {
      bad: {
        ...gatedSkill,
        [skillPath]: skill(stub.replace('Only if the host is positively Claude Code, load', 'Load')),
      },
      good: {[skillPath]: skill(stub)},
    },
  ],
})
