// What `--elevate` writes besides the skill's text and scripts: the settings, the documented key and the ignore lines.
import {hosts} from '../../../hosts/hosts.ts'
import {isObject, parseJson, textAt} from '../../../shared/json.ts'
import {handoffFolder, type StepSettings, settingsFault, settingsPath, usualKey} from '../../../shared/step-settings.ts'
import {UsageError} from '../../../shared/usage-error.ts'
import {readFrontmatter} from '../../facts/frontmatter.ts'
import {findTemplateKeys} from '../../facts/keys.ts'
import {withLineEndingsOf} from '../../model/copies/drift.ts'
import {elevatePath, settingsFileOf, shippedSettings} from '../../model/gates/generated.ts'
import {gitIgnores} from '../../model/git/ignores.ts'
import type {Document, Plugin, Repo, Skill} from '../../model/model.ts'
import {folderOf, joinPath, nameOf, pathFrom} from '../../source/paths.ts'
import {byteOrderMark, type Elevation, type Feature, type Files} from './feature.ts'

/** A template that lies outside every plugin with skills serves them all. */
function templatesOf(repo: Repo, plugin: Plugin): Document[] {
  const all = [...repo.documents.values()].filter(({kind, facts}) => kind === 'template' && !facts.problem)
  const own = all.filter((template) => template.plugin === plugin)
  return own.length > 0 ? own : all.filter((template) => template.plugin.skills.length === 0)
}

export function storedSettings(repo: Repo, {folder, name}: Skill): Partial<StepSettings> {
  const file = joinPath(folder, settingsPath)
  // A script of the first releases had its settings built in.
  const builtIn = repo.entries.has(joinPath(folder, elevatePath)) ? shippedSettings(name) : undefined
  const stored = parseJson((repo.entries.has(file) ? repo.text(file) : (builtIn ?? '{}')) ?? '')
  if (!isObject(stored)) throw new UsageError(`${file} is not a JSON object. Mend it first. Nothing was changed.`)
  return stored
}

/** That of another skill of the plugin, else the one that the template is for, else one named after the plugin. */
function usualConfigFile(repo: Repo, projectName: string, {plugin}: Skill): string {
  const sibling = plugin.skills.find((other) => settingsFileOf(repo, other))
  const template = templatesOf(repo, plugin).find(({skill, path}) => !skill && /\.ya?ml\b/.test(path))
  const fromTemplate = template && pathFrom(template.plugin.folder, template.path)
  const real =
    fromTemplate && nameOf(fromTemplate).replace(/[._-](?:example|template|sample)|^(?:example|sample)[._-]/i, '')
  const pluginName = plugin.installs.find((install) => install.name)?.name ?? projectName
  return (
    (sibling && storedSettings(repo, sibling).configFile) ??
    (real && real !== nameOf(fromTemplate)
      ? joinPath(folderOf(fromTemplate), real)
      : `.${pluginName.replace(/[^\w-]+/g, '-')}/config.local.yaml`)
  )
}

/** A template may document the key already, under the end of the skill's name: `plan_use_…` for `my-plan`. */
function keyFor(repo: Repo, {name, plugin}: Skill, model: string): string {
  const usual = usualKey(name, model)
  const documented = templatesOf(repo, plugin).flatMap(({facts}) => facts.templateKeys?.map(({key}) => key) ?? [])
  const isTaken = (key: string): boolean =>
    plugin.skills.some(
      (other) =>
        usualKey(other.name, model) === key || (settingsFileOf(repo, other) && storedSettings(repo, other).key === key),
    )
  const shorter = documented.find((key) => key.endsWith(`_use_${model}`) && usual.endsWith(`_${key}`) && !isTaken(key))
  return documented.includes(usual) ? usual : (shorter ?? usual)
}

export function settingsFor(repo: Repo, projectName: string, skill: Skill, elevation: Elevation): StepSettings {
  const {model, key, configFile, goal} = elevation
  const stored = storedSettings(repo, skill)
  const description = readFrontmatter(repo.text(skill.main.path) ?? '').fields.find(
    (field) => field.key === 'description',
  )
  const [purpose] = (textAt(description, 'value') ?? skill.name).trim().split(/(?<=\.)\s/)
  const settings = {
    version: 1,
    ...stored,
    skill: skill.name,
    model,
    key: key ?? (stored.model === model ? stored.key : undefined) ?? keyFor(repo, skill, model),
    configFile: configFile ?? stored.configFile ?? usualConfigFile(repo, projectName, skill),
    goal: goal ?? stored.goal ?? `Produce the result of this skill: ${purpose}`,
  }
  const fault = settingsFault(settings)
  if (fault) throw new UsageError(`For ${skill.name}, ${fault.message}. Nothing was changed.`)
  return settings
}

function withLines(text: string, lines: string[]): string {
  const gap = text === '' || text.endsWith('\n') ? '' : '\n'
  return lines.length === 0 ? text : text + withLineEndingsOf(text, `${gap}${lines.join('\n')}\n`)
}

/** Where a plugin's first template goes. The linter finds one only near the plugin's top. */
function firstTemplate({folder, inPlugin}: Plugin, {configFile}: StepSettings): string {
  const isNearTop = /^(?:\.[^/]+|config)\/config[\w.-]*\.ya?ml$/.test(configFile)
  return joinPath(
    inPlugin ? folder : '',
    isNearTop ? configFile.replace(/\.ya?ml$/, '.example$&') : 'config.example.yaml',
  )
}

/** Adds the settings of a skill to `files`, with the lines that document them and keep the user's own files out of git. */
export function addStepFiles(repo: Repo, files: Files, skill: Skill, settings: StepSettings, {host}: Feature): void {
  const {model, key, configFile} = settings
  const textOf = (path: string): string => files[path] ?? byteOrderMark(repo, path) + (repo.text(path) ?? '')
  const file = joinPath(skill.folder, settingsPath)
  if (JSON.stringify(parseJson(repo.text(file) ?? '')) !== JSON.stringify(settings))
    files[file] = `${JSON.stringify(settings, null, 2)}\n`

  const only = `${hosts[host].title} only`
  const entries = {
    [key]: `# ${key}: true   # ${only}. The ${model} model does the main step of ${skill.name}. Default: false.`,
    [`${model}_nudge`]: `# ${model}_nudge: false   # ${only}. Never show the one-time tip about the ${model} model. Default: true.`,
  }
  const templates = templatesOf(repo, skill.plugin).map(({path}) => path)
  for (const path of templates.length > 0 ? templates : [firstTemplate(skill.plugin, settings)]) {
    const text =
      textOf(path) ||
      `# Copy this file to ${configFile} in your project, and remove the "# " in front of a key to set it.\n\n`
    const documented = findTemplateKeys(text).map((entry) => entry.key)
    files[path] = withLines(
      text,
      Object.entries(entries).flatMap(([name, line]) => (documented.includes(name) ? [] : line)),
    )
  }

  const handoffs = `${handoffFolder(configFile)}/`
  const isCovered = (path: string): boolean => repo.entries.has(path) || gitIgnores(repo, path.replace(/\/$/, '/any'))
  const ignored = textOf('.gitignore').split(/\r?\n/)
  const lines = [configFile, handoffs].filter((path) => !isCovered(path) && !ignored.includes(`/${path}`))
  if (
    lines.length > 0 &&
    repo.entries.has('.gitignore') &&
    (repo.text('.gitignore') === undefined || repo.links.has('.gitignore'))
  )
    throw new UsageError(
      `.gitignore is a link, or is not UTF-8 text. Add ${lines.join(' and ')} to it first. Nothing was changed.`,
    )
  if (lines.length > 0)
    files['.gitignore'] = withLines(
      textOf('.gitignore'),
      lines.map((path) => `/${path}`),
    )
}
