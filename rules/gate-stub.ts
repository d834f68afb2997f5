import {hosts as profiles} from '../src/hosts/hosts.ts'
import {standardStub} from '../src/lint/facts/prose/stubs.ts'
import {exposedFiles} from '../src/lint/model/gates/exposure.ts'
import {holdsOnlyAdvice, stubsOf} from '../src/lint/model/gates/gates.ts'
import type {Gate, Plugin, Repo, Skill} from '../src/lint/model/model.ts'
import {nameOf, pathFrom} from '../src/lint/source/paths.ts'
import {lineAt, locator} from '../src/lint/source/positions.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {filesNamed} from './shared/named-files.ts'
import {gatedSkill, skill, skillPath, stub} from './shared/samples.ts'

const ownWording = "To keep your own wording, list it under the gate's `stubs` in the config."

/** A file that no stub loads may be gated by a title that its author meant as advice. */
function whyGated(repo: Repo, {host, inferred}: Gate, path: string): string {
  const {facts, skill: home} = repo.documents.get(path) ?? {}
  const hasStub = !!home && stubsOf(repo, home).some(({target}) => target.path === path)
  return inferred && facts?.titleHost === host && !hasStub
    ? 'the gated file; if it is plain advice, take the host out of its title'
    : 'the gated file'
}

/** Every way to a gated file, from what other hosts load, that is not its stub. */
function* leaks(repo: Repo, plugin: Plugin, gate: Gate): Generator<Report> {
  for (const {path: file, text, routes} of exposedFiles(repo, plugin, gate).filter(({routes}) => routes.length > 0)) {
    const from = repo.documents.get(file)
    // Without its text, a stub cannot be told from a leak. unreadable-file reports that.
    if (from?.kind === 'skill' && from.facts.problem) continue
    const edges = from ? repo.edges(from) : []
    const locate = locator(text)
    let reached = -1
    for (const {word, gated} of routes) {
      const overlaps = ({start, end}: {start: number; end: number}): boolean =>
        start === word.start || (start < word.end && end > word.start)
      const edge = edges.find(({reference}) => overlaps(reference.condition ?? reference))
      const {line, column} = locate(edge?.reference.start ?? word.start)
      if (edge?.gate || word.start < reached) continue
      reached = Math.max(word.end, edge?.reference.condition?.end ?? 0)
      const written = edge?.reference.path ?? text.slice(word.start, word.end)
      const local = pathFrom(repo.documents.get(gated)?.skill?.folder ?? plugin.folder, gated)
      const isExact = nameOf(word.path) === nameOf(gated)
      const sentence = standardStub.first(
        gate.host,
        isExact && from?.kind === 'skill' && edge?.target.path === gated ? written : local,
      )
      const {title} = profiles[gate.host]
      const mayBeStub = isExact && from?.kind === 'skill'
      const pointer = isExact
        ? `This points at the gated file \`${written}\``
        : `\`${written}\` leads to the gated file ${local}`
      yield {
        file,
        line,
        column,
        subject: lineAt(text, word.start),
        message: mayBeStub
          ? `${pointer}, in a sentence that is not one of the stubs that fable-lint knows. So a host other than ${title} may load it.`
          : `${pointer} from text that is not gated, so any host may load it.`,
        hint: mayBeStub
          ? `Write: "${sentence}" ${ownWording}`
          : `${isExact ? 'Remove the pointer' : 'Name the other files one by one'}. The only way to the gated file is this sentence in SKILL.md: "${sentence}"`,
        related: [{file: gated, line: 1, message: whyGated(repo, gate, gated)}],
      }
    }
  }
}

function stubFaults(repo: Repo, item: Skill): Report[] {
  const {main, documents, folder} = item
  const stubs = stubsOf(repo, item)
  const gated = documents.filter(({gate}) => gate)
  if (gated.length > 0 && holdsOnlyAdvice(repo, item)) return []
  const reports: Report[] = []
  for (const {path, gate} of gated) {
    // A pointer without its condition is reported as a leak.
    const pointed = [main, ...gated].some(
      (from) => from.path !== path && repo.edges(from).some(({target}) => target.path === path),
    )
    if (pointed || !gate) continue
    reports.push({
      file: main.path,
      subject: pathFrom(folder, path),
      message: `This skill holds the gated file \`${pathFrom(folder, path)}\`, but no stub loads it.`,
      hint: `Add: "${standardStub.first(gate.host, pathFrom(folder, path))}"`,
      related: [{file: path, line: 1, message: 'the gated file'}],
    })
  }
  for (const {reference, target} of stubs) {
    if (target.found !== 'nothing') continue
    reports.push({
      file: main.path,
      line: reference.line,
      column: reference.column,
      subject: reference.path,
      message: `The stub loads \`${reference.path}\`, which does not exist.`,
      hint: 'Restore the file, or remove the stub.',
    })
  }
  for (const offset of new Set(stubs.flatMap(({reference}) => reference.condition?.unknown ?? []))) {
    const text = repo.text(main.path) ?? ''
    reports.push({
      file: main.path,
      ...locator(text)(offset),
      subject: lineAt(text, offset),
      message:
        "This sentence shares the stub's paragraph, and is not one that fable-lint knows. So it may open the gate to other hosts.",
      hint: `Remove it or, if it is not about the gated file, give it a paragraph of its own. The standard stub is: "${standardStub.first(stubs[0]?.gate?.host as Gate['host'], stubs[0]?.reference.path as string)} ${standardStub.second}" ${ownWording}`,
    })
  }
  if ((gated.length > 0 || stubs.length > 0) && !main.facts.hasFallback) {
    reports.push({
      file: main.path,
      line: stubs[0]?.reference.line,
      subject: 'second statement',
      message:
        "The stub's second statement is missing, or is not one that fable-lint knows. Without it, another host has to guess what to do when the prompt names a model.",
      hint: `Add: "${standardStub.second}" ${ownWording}`,
    })
  }
  return reports
}

export default pluginRule({
  name: 'gate-stub',
  severity: 'error',
  restsOn: 'config',
  summary:
    'A skill with a gated file has both stub statements, and nothing else leads to that file: no pointer, folder or pattern.',
  why: 'The stub is the only way into a gated file. Without its condition every host follows the pointer. Without the second statement, a model on another host has to guess what to do when the prompt names a model it does not know.',
  fix: 'Put both statements in SKILL.md, in a paragraph of their own, and remove every other pointer from ungated text.',
  check(repo, report, plugin) {
    if (plugin.gates.length === 0) return
    for (const item of plugin.skills) if (!item.main.facts.problem) stubFaults(repo, item).forEach(report)
    const seen = new Set<string>()
    for (const found of plugin.gates.flatMap((gate) => [...leaks(repo, plugin, gate)])) {
      // Two gates for one host guard the same files.
      const place = `${found.file}:${found.line}:${found.column}`
      if (!seen.has(place)) report({...found, cause: `${found.file}:${found.line}`})
      seen.add(place)
    }
  },
  confirm: (repo, reports) => [
    ...reports,
    ...(repo.config.gates ?? []).flatMap(
      ({files = []}, index) => filesNamed(repo, files, ['gates', index, 'files']).faults,
    ),
  ],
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
