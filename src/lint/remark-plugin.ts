import {existsSync, realpathSync} from 'node:fs'
import {basename, dirname, resolve} from 'node:path'
import type {Root} from 'mdast'
import type {Plugin} from 'unified'
import {lintRule} from 'unified-lint-rule'
import type {VFile} from 'vfile'
import type {FileRule, Report, Rule} from '../rule.ts'
import {matcher} from './config/globs.ts'
import type {Config} from './config/schema.ts'
import {run, severityLookup} from './engine.ts'
import {findSuppressions, suppresses} from './facts/directives.ts'
import {runFileRule, sourceFile} from './facts/extract.ts'
import {locator} from './facts/positions.ts'
import {runInMemory} from './in-memory.ts'
import type {Repo} from './model/model.ts'
import {findProject, prepareJob, repoPath} from './project.ts'

/** Given any of these, the file is judged alone and the disk is not read. */
interface RemarkOptions {
  terms?: string[]
  hosts?: Config['hosts']
}

/** Reading a project for each of its files would be quadratic, and an editor has to see changes soon. */
const projectLifetime = 3000
const projects = new Map<string, {expires: number; repo: Promise<Repo>}>()

function projectAround(file: string, rules: Rule[]): {root: string; repo: Promise<Repo>} {
  const project = findProject(dirname(file))
  let known = projects.get(project.root)
  if (!known || known.expires < Date.now()) {
    const entry = {
      expires: Number.POSITIVE_INFINITY,
      repo: prepareJob(project, rules, {plugins: false}).then(async (job) => (await run(job)).repo),
    }
    const settle = (): void => {
      entry.expires = Date.now() + projectLifetime
    }
    entry.repo.then(settle, settle)
    projects.set(project.root, entry)
    known = entry
  }
  return {root: project.root, repo: known.repo}
}

type Placement = Promise<{repo: Repo; path: string}>
const placements = new WeakMap<VFile, Placement>()

/** The model that says which hosts a file is for and whether it is gated. */
async function place(file: VFile, rules: Rule[], options?: RemarkOptions): Placement {
  const absolute = file.path ? resolve(file.cwd, file.path) : undefined
  if (absolute && existsSync(absolute) && !options?.terms && !options?.hosts) {
    const {root, repo} = projectAround(realpathSync(absolute), rules)
    return {repo: await repo, path: repoPath(root, realpathSync(absolute)) ?? ''}
  }
  const isSkill = !absolute || basename(absolute) === 'SKILL.md'
  const folder = `skills/${absolute && isSkill ? basename(dirname(absolute)) : 'skill'}`
  const path = `${folder}/${isSkill ? 'SKILL.md' : `references/${basename(absolute)}`}`
  const config: Config = {hosts: options?.hosts, gates: options?.terms && [{host: 'claude', terms: options.terms}]}
  return {repo: (await runInMemory({[`${folder}/SKILL.md`]: '', [path]: String(file)}, rules, {config})).repo, path}
}

async function reportsFor(
  rule: FileRule,
  tree: Root,
  file: VFile,
  {repo, path}: Awaited<Placement>,
): Promise<Report[]> {
  const document = repo.documents.get(path)
  if (!document || !rule.kinds.includes(document.kind) || matcher(repo.config.ignore)(path)) return []
  const raw = String(file.value)
  const text = raw.replace(/^\uFEFF/, '')
  const source = sourceFile(document, text, text !== raw, repo.config, () => tree)
  const locate = locator(text)
  const found = runFileRule(rule, source, locate)
  const suppressions = findSuppressions(text, source.outline, locate)
  return (rule.confirm?.(repo, found) ?? found).filter(
    ({file: name, line = 1}) => name === path && !suppressions.some((item) => suppresses(item, rule.name, line)),
  )
}

export type RemarkRule = Plugin<
  [(RemarkOptions | boolean | string | number | [boolean | string | number, RemarkOptions?])?],
  Root
>

/** A file rule as a remark-lint plugin. A level given to the plugin outranks the project's config and the rule's own. */
export function remarkRule(rule: FileRule, rules: Rule[]): RemarkRule {
  function plugin(setting: Parameters<RemarkRule>[0]): ReturnType<RemarkRule> {
    const levelGiven =
      setting !== undefined && setting !== true && (Array.isArray(setting) || typeof setting !== 'object')
    const severities = new WeakMap<object, boolean>()
    const inner = lintRule(`fable-lint:${rule.name}`, async (tree: Root, file: VFile, options?: RemarkOptions) => {
      const placement = options ? place(file, rules, options) : (placements.get(file) ?? place(file, rules))
      if (!options) placements.set(file, placement)
      const placed = await placement
      const configured = severityLookup(placed.repo.config)(rule.name, placed.path)
      if (configured === 'off' && !levelGiven) return
      for (const {message, hint, line = 1, column = 1, severity} of await reportsFor(rule, tree, file, placed)) {
        const added = Object.assign(file.message(message, {place: {line, column}}), {note: hint})
        severities.set(added, (configured ?? severity ?? rule.severity) === 'error')
      }
    })
    const transform = inner(Array.isArray(setting) || !levelGiven ? (setting as undefined) : ([setting] as never))
    if (!transform) return undefined
    return (tree, file, next) =>
      transform(tree, file, () => {
        for (const message of file.messages) {
          // unified-lint-rule turns a crash into a message at the plugin's level, which may be a mere warning.
          if (message.ruleId === rule.name && !levelGiven) message.fatal = severities.get(message) ?? true
        }
        next()
      })
  }
  return Object.defineProperty(plugin, 'name', {value: `fable-lint:${rule.name}`}) as RemarkRule
}
