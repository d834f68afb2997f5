// What `fable-lint gate` adds to a SKILL.md: the host check and the stub, and in the frontmatter the grants and the hook.
import {stringify} from 'yaml'
import {type HostId, hosts} from '../../../hosts/hosts.ts'
import {isObject, listAt} from '../../../shared/json.ts'
import {shellQuote} from '../../../shared/shell-quote.ts'
import {handoffFolder, type StepSettings} from '../../../shared/step-settings.ts'
import {UsageError} from '../../../shared/usage-error.ts'
import {readFrontmatter} from '../../facts/frontmatter.ts'
import {withLineEndingsOf} from '../../model/drift.ts'
import {elevatePath, hostCheckPath} from '../../model/generated.ts'
import type {Repo, Skill} from '../../model/model.ts'
import {standardStub} from '../../prose/stubs.ts'
import {joinPath, pathFrom} from '../../source/paths.ts'
import {byteOrderMark, type Feature} from './feature.ts'

function hostCheck(host: HostId): string {
  const {title} = hosts[host]
  const call = hosts[host].skills?.variables?.includes('CLAUDE_SESSION_ID')
    ? `Run \`node "\${CLAUDE_SKILL_DIR}/${hostCheckPath}" --session='\${CLAUDE_SESSION_ID}'\`. If the variable in that path is not\nfilled in, use the folder that holds this file. Pass the argument exactly as it stands, filled in or not.`
    : `Run \`node "SKILL_FOLDER/${hostCheckPath}"\`, where SKILL_FOLDER is the folder that holds this file.`
  return `${call}\nThe output \`${host}\` identifies ${title}; any other output, or a failure, does not.`
}

/** Hosts cut a long skill at its end, so the stub goes in before the first section. */
function withStub(repo: Repo, text: string, {main, folder}: Skill, {host, reference, parse}: Feature): string {
  const stub = repo
    .edges(main)
    .find(
      ({target, reference: {condition}}) =>
        target.path === joinPath(folder, reference) && condition?.host === host && !condition.refused,
    )
  const statements = [!stub && standardStub.first(host, reference), !main.facts.hasFallback && standardStub.second]
  const hasCheck = text.slice(readFrontmatter(text).end).includes(hostCheckPath)
  const parts = [!hasCheck && hostCheck(host), statements.filter(Boolean).join('\n')].filter(Boolean)
  if (parts.length === 0) return text
  const blocks = parse(text).children
  // The host check goes right before a stub that is there already, and a stub after a host check that is.
  const next = stub
    ? blocks.find(({position}) => (position?.end.offset ?? 0) > stub.reference.start)
    : blocks.find(
        (node) =>
          node.type === 'heading' && node.depth > 1 && !text.slice(node.position?.start.offset).includes(hostCheckPath),
      )
  const at = next?.position?.start.offset ?? text.length
  const gap = /\n\r?\n$/.test(text.slice(0, at)) ? '' : text.slice(0, at).endsWith('\n') ? '\n' : '\n\n'
  const added = withLineEndingsOf(text, `${gap}${parts.join('\n\n')}\n${at < text.length ? '\n' : ''}`)
  return `${text.slice(0, at)}${added}${text.slice(at)}`
}

/** Sets a key of the frontmatter. The lines of every other key stay as they are. */
function withField(text: string, key: string, value: unknown): string {
  const {fields, end} = readFrontmatter(text)
  const old = fields.find((field) => field.key === key)
  const written = withLineEndingsOf(text, stringify({[key]: value}, {lineWidth: 0}))
  if (!old) return text.slice(0, end) + written + text.slice(end)
  return text.slice(0, old.keyStart) + written.trimEnd() + text.slice(text.slice(0, old.end).trimEnd().length)
}

function fieldOf(text: string, key: string): unknown {
  return readFrontmatter(text).fields.find((field) => field.key === key)?.value ?? undefined
}

/** Without these, a headless host denies the scripts and the reference, and an interactive one asks for each. */
function withGrants(text: string, settings?: StepSettings): string {
  const run = (script: string): string => `Bash(node "\${CLAUDE_SKILL_DIR}/${script}" *)`
  const handoffs = settings && `//**/${handoffFolder(settings.configFile)}/**`
  const forHandoff = handoffs ? [run(elevatePath), `Read(${handoffs})`, `Edit(${handoffs})`] : []
  const old = fieldOf(text, 'allowed-tools') ?? ''
  const lacking = [run(hostCheckPath), 'Read(/${CLAUDE_SKILL_DIR}/**)', ...forHandoff].filter(
    (grant) => !String(old).includes(grant),
  )
  if (lacking.length === 0) return text
  if (Array.isArray(old)) return withField(text, 'allowed-tools', [...old, ...lacking])
  const granted = String(old).trim()
  return withField(
    text,
    'allowed-tools',
    [granted, ...lacking].filter(Boolean).join(granted.includes(', ') ? ', ' : ' '),
  )
}

/** The hook that tells the user who did the step. In it, the variable holds the plugin's root, or else the skill's folder. */
function withAnnouncement(text: string, {folder, plugin}: Skill): string {
  const hooks = fieldOf(text, 'hooks')
  if (JSON.stringify(hooks ?? '').includes(`${elevatePath} announce`)) return text
  const inPlugin =
    plugin.inPlugin && folder !== plugin.folder ? `cd ${shellQuote(pathFrom(plugin.folder, folder))} 2>/dev/null; ` : ''
  const command = `cd "\${CLAUDE_PLUGIN_ROOT}"; ${inPlugin}node ${elevatePath} announce; exit 0`
  const Stop = [...listAt(hooks, 'Stop'), {hooks: [{type: 'command', command}]}]
  return withField(text, 'hooks', {...(isObject(hooks) && hooks), Stop})
}

export function skillText(repo: Repo, skill: Skill, feature: Feature, settings?: StepSettings): string {
  const {path} = skill.main
  const old = repo.text(path)
  if (old === undefined) throw new UsageError(`Cannot read ${path} as UTF-8 text, so nothing was changed.`)
  let text = withStub(repo, old, skill, feature)
  if (hosts[feature.host].skills?.variables?.includes('CLAUDE_SKILL_DIR')) {
    if (readFrontmatter(text).state !== 'valid')
      throw new UsageError(
        `The frontmatter of ${path} is missing or not valid, so it cannot take the grants. Mend it first. Nothing was changed.`,
      )
    text = withGrants(text, settings)
    if (settings) text = withAnnouncement(text, skill)
  }
  return byteOrderMark(repo, path) + text
}
