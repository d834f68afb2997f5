import {hosts as profiles} from '../src/hosts/hosts.ts'
import {findTerms} from '../src/lint/facts/terms.ts'
import {settingsFileOf} from '../src/lint/model/gates/generated.ts'
import {isLeftOut} from '../src/lint/model/installs/offered.ts'
import type {Document, Plugin, Repo} from '../src/lint/model/model.ts'
import {type Report, repoRule} from '../src/rule.ts'
import {parseJson, textAt, valueAt} from '../src/shared/json.ts'
import {filesNamed} from './shared/named-files.ts'
import {gatedSkill, gatedText} from './shared/samples.ts'

const migrationHint = 'Remove it. If this script migrates the key, call it retired in a comment on or above this line.'

type Emit = (report: Report) => void
interface Read {
  certain: boolean
  related: {file: string; line: number; message: string}[]
}

const keysOf = ({facts}: Document): string[] => facts.templateKeys?.map(({key}) => key) ?? []

/** Declared keys are certain, and so are those of a gated file that hold its term or are called keys. Any other is a guess from prose: its sentence speaks of config, or a template has it. */
function keysRead(repo: Repo, plugin: Plugin, templates: Document[]): Map<string, Read> {
  const read = new Map<string, Read>()
  const documented = new Set(templates.flatMap(keysOf))
  const families = new Set([...documented].map((key) => key.split('_')[0]))
  for (const {path, facts, kind, gate} of plugin.documents.filter((item) => item.kind !== 'template')) {
    for (const {key, context, line} of facts.keys) {
      const certain = !!gate && (context === 'called' || (context === 'gated' && findTerms(key, gate.terms).length > 0))
      const likely =
        kind !== 'script' &&
        ((context === 'config' && (!!gate || families.has(key.split('_')[0]) || documented.has(key))) ||
          (context === 'other' && documented.has(key)))
      if (certain ? !read.get(key)?.certain : likely && !read.has(key))
        read.set(key, {certain, related: [{file: path, line, message: 'read here'}]})
    }
  }
  for (const file of plugin.skills.flatMap((skill) => settingsFileOf(repo, skill) ?? [])) {
    const key = textAt(parseJson(repo.text(file) ?? ''), 'key')
    if (key)
      read.set(key, {certain: true, related: [{file, line: repo.locate(file, ['key']).line, message: 'read here'}]})
  }
  for (const key of repo.config.configKeys?.keys ?? [])
    read.set(key, {certain: true, related: read.get(key)?.related ?? []})
  for (const key of repo.config.configKeys?.retired ?? []) read.delete(key)
  return read
}

function checkTemplates(repo: Repo, plugin: Plugin, candidates: Document[], report: Emit): void {
  const read = keysRead(repo, plugin, candidates)
  // A file that is merely named like a template, and has many keys but none that a skill reads as config, is about something else.
  const asConfig = new Set(
    plugin.documents.flatMap(({facts}) =>
      facts.keys.filter(({context}) => context !== 'other' && context !== 'called').map(({key}) => key),
    ),
  )
  const templates = candidates.filter(
    (template) =>
      repo.config.configKeys?.documentedIn ||
      keysOf(template).length < 3 ||
      keysOf(template).some((key) => asConfig.has(key) || read.get(key)?.certain),
  )
  for (const [key, {certain, related}] of read) {
    const lacking = templates.filter((template) => !keysOf(template).some((own) => `.${key}`.endsWith(`.${own}`)))
    if (!certain && lacking.length === templates.length && !asConfig.has(key)) continue
    const hint = `Add it, commented out if you like: "# ${key}: …".`
    for (const {path} of lacking) {
      report({
        file: path,
        subject: key,
        message: `This template does not document \`${key}\`, which a skill ${certain ? 'reads' : 'seems to read'}.`,
        hint,
        related,
        severity: certain ? undefined : 'warning',
      })
    }
    if (certain && templates.length === 0 && related[0]) {
      report({
        file: related[0].file,
        line: related[0].line,
        subject: key,
        message: `No config template documents \`${key}\`.`,
        hint: 'Add a config.example.yaml, or name your template under `configKeys.documentedIn`.',
      })
    }
  }
  for (const {path, facts} of templates) {
    for (const {key, line, column, comment} of facts.templateKeys ?? []) {
      const gate = plugin.gates.find(({terms}) => findTerms(key, terms).length > 0)
      const title = gate && profiles[gate.host].title
      if (
        !gate ||
        findTerms(comment, [
          title as string,
          `${gate.host} only`,
          `${gate.host}-only`,
          title?.replace(' ', '-') as string,
        ]).length > 0
      )
        continue
      report({
        file: path,
        line,
        column,
        subject: key,
        message: `No comment says that \`${key}\` works on ${title} only.`,
        hint: `Add "${title} only" to this line or to its section's comment.`,
      })
    }
  }
}

function checkMentions(repo: Repo, plugin: Plugin, report: Emit): void {
  const manifest = plugin.manifests.find(({host}) => host === 'claude')
  for (const {path: file, facts, kind} of plugin.documents) {
    for (const {key, context, line, column} of facts.keys) {
      if (context === 'retired')
        report({
          file,
          line,
          column,
          subject: key,
          message: `The config key \`${key}\` is retired.`,
          hint: kind === 'script' ? migrationHint : 'Remove it.',
        })
      // Claude Code fills these in only in the files that it loads itself.
      if (context !== 'user' || !manifest?.json || !['skill', 'agent', 'command', 'data'].includes(kind)) continue
      const isPlaceholder = /^(?:[A-Z]|KEY|NAME)$/.test(key)
      if (isPlaceholder || valueAt(manifest.json, 'userConfig', key) !== undefined) continue
      report({
        file,
        line,
        column,
        subject: key,
        message: `\`${key}\` is not declared under \`userConfig\`, so Claude Code has no value for it.`,
        hint: `Declare it in ${manifest.path}.`,
        related: [{file: manifest.path, line: 1}],
        // In Markdown it may be a sample of some other manifest.
        optIn: kind !== 'data',
        severity: plugin.installs.every((install) => isLeftOut(repo, install)) ? 'warning' : undefined,
      })
    }
  }
}

export default repoRule({
  name: 'config-keys',
  severity: 'error',
  restsOn: 'config',
  summary: 'Every config key that a skill reads is in every config template. Keys guessed from prose are warnings.',
  why: "Users learn of a key from the template alone. A gated key does nothing on other hosts, so its comment has to say which host it is for. A retired key has to be gone, and a `${user_config.KEY}` has to be declared in the plugin's manifest.",
  fix: 'Add the key to each template. A commented example counts.',
  check(repo, report) {
    const all = [...repo.documents.values()].filter(({kind, facts}) => kind === 'template' && !facts.problem)
    const declared = repo.config.configKeys?.documentedIn
    const seen = new Set<string>()
    const once: Emit = (found) => {
      if (seen.size < seen.add(`${found.file} ${found.line} ${found.message}`).size) report(found)
    }
    for (const plugin of repo.plugins) {
      const own = all.filter((template) => template.plugin === plugin)
      // A template that lies outside every plugin with skills serves them all.
      const templates = own.length > 0 ? own : all.filter((template) => template.plugin.skills.length === 0)
      if (templates.length > 0 || plugin.gates.length > 0) checkTemplates(repo, plugin, templates, once)
      checkMentions(repo, plugin, once)
    }
    if (declared) filesNamed(repo, declared, ['configKeys', 'documentedIn']).faults.forEach(report)
  },
  examples: [
    {
      bad: {
        ...gatedSkill,
        'skills/notes/references/deep.md': `${gatedText}Do so when \`notes_use_fable\` is true.\n`,
        'config.example.yaml': '# notes_output: md\n',
      },
      good: {'config.example.yaml': '# notes_output: md\n# notes_use_fable: true   # Claude Code only\n'},
    },
  ],
})
