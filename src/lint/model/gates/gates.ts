import {type HostId, usualGateHost} from '../../../hosts/hosts.ts'
import {matcher} from '../../config/globs.ts'
import type {Config} from '../../config/schema.ts'
import type {Condition} from '../../facts/prose/stubs.ts'
import {defaultTerms} from '../../facts/terms.ts'
import {isInside, pathFrom} from '../../source/paths.ts'
import type {Document, Edge, Gate, Plugin, Repo, Skill} from '../model.ts'
import {remembered} from '../reads.ts'

type Graph = Pick<Repo, 'documents' | 'edges'>

/** A condition counts as a stub only with one of three signs that a gate is meant. */
function showsGate({strength, refused}: Condition, hasFallback: boolean, holdsTerm: boolean): boolean {
  // A stub that was spoilt must not take its gate away with it.
  if (refused) return holdsTerm && (hasFallback || strength === 'positive')
  return strength === 'positive' || hasFallback || (strength === 'only' && holdsTerm)
}

/**
 * The paths, from their skill's folder, that a stub or a title gates. "In Claude Code, see tools.md" is ordinary
 * advice.
 */
function inferredPaths(plugin: Plugin, host: HostId, terms: string[], graph: Graph): Set<string> {
  const paths = new Set<string>()
  for (const skill of plugin.skills) {
    for (const document of skill.documents) {
      if (document.facts.titleHost === host)
        paths.add(isInside(document.path, skill.folder) ? pathFrom(skill.folder, document.path) : `/${document.path}`)
    }
    if (!skill.main.facts.references.some(({condition}) => condition)) continue
    for (const {reference, target} of graph.edges(skill.main)) {
      const {condition} = reference
      const document = graph.documents.get(target.path)
      const loadable = document
        ? document.kind === 'reference' || document.kind === 'asset'
        : target.found === 'nothing' && reference.path.includes('/')
      if (condition?.host !== host || !loadable) continue
      // A loose sentence about another skill's file is a "see also", and no spoilt stub.
      const isOfOtherSkill = !!document?.skill && document.skill !== skill
      if (isOfOtherSkill && condition.refused && condition.strength !== 'positive') continue
      const holdsTerm = document?.facts.terms.some((term) => terms.includes(term))
      if (showsGate(condition, !!skill.main.facts.hasFallback, !!holdsTerm)) {
        paths.add(isInside(target.path, skill.folder) ? pathFrom(skill.folder, target.path) : `/${target.path}`)
      }
    }
  }
  return paths
}

/** Gives each plugin its gates, and marks the gated documents and the edges that are stubs. */
export function applyGates(plugins: Plugin[], config: Config, graph: Graph): void {
  for (const declared of config.gates ?? [{host: usualGateHost}]) {
    const {host, terms = defaultTerms, files, allow} = declared as NonNullable<Config['gates']>[number]
    const [listed, allows] = [matcher(files), matcher(allow)]
    for (const plugin of plugins) {
      const inferred = files ? undefined : inferredPaths(plugin, host, terms, graph)
      if (!config.gates && inferred?.size === 0) continue
      const gate: Gate = {
        host,
        terms,
        inferred: inferred && [...inferred],
        allows,
        covers: (skill, path) =>
          inferred
            ? inferred.has(`/${path}`) || (isInside(path, skill.folder) && inferred.has(pathFrom(skill.folder, path)))
            : listed(path),
      }
      plugin.gates.push(gate)
      const covers = (document: Document): boolean =>
        document.skill
          ? gate.covers(document.skill, document.path)
          : listed(document.path) || !!inferred?.has(`/${document.path}`)
      for (const document of plugin.documents) if (document.kind !== 'skill' && covers(document)) document.gate ??= gate
      for (const skill of plugin.skills) {
        const isStub = ({reference, target}: Edge): boolean =>
          reference.condition?.host === host &&
          !reference.condition.refused &&
          (graph.documents.get(target.path)?.gate === gate || gate.covers(skill, target.path))
        for (const edge of graph.edges(skill.main).filter(isStub)) edge.gate = gate
      }
    }
  }
}

/** The pointers of a skill's SKILL.md that `applyGates` has marked as stubs. */
export function stubsOf(graph: Graph, {main}: Skill): Edge[] {
  return graph.edges(main).filter(({gate}) => gate)
}

/** Some stub of the plugin would gate its file even if that had no title. */
const hasFirmStub = remembered((repo: Repo, {skills}: Plugin) =>
  skills.some((skill) =>
    stubsOf(repo, skill).some(({reference: {condition}, target}) => {
      const holdsTerm = !!repo.documents.get(target.path)?.facts.terms.length
      return !!condition && showsGate(condition, !!skill.main.facts.hasFallback, holdsTerm)
    }),
  ),
)

/**
 * With no config, a title such as "(Claude Code only)" is plain advice where the plugin has no firm stub, and the file's skill has
 * neither the second statement nor a gated term.
 */
export const holdsOnlyAdvice = remembered(
  (repo: Repo, {main, documents, plugin}: Skill): boolean =>
    !repo.config.gates &&
    !main.facts.hasFallback &&
    documents.every(({facts}) => facts.terms.length === 0) &&
    !hasFirmStub(repo, plugin),
)

/** The file has a gate, and more than a title that is plain advice gives it one. */
export function needsStub(repo: Repo, {gate, skill}: Document): boolean {
  return !!gate && !(skill && holdsOnlyAdvice(repo, skill))
}
