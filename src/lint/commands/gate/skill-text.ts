// What `fable-lint gate` adds to a SKILL.md: the host check and the stub, and in the frontmatter the grants and the hook.
import {parseDocument} from 'yaml'
import {type HostId, hosts} from '../../../hosts/hosts.ts'
import {isObject, valueAt} from '../../../shared/json.ts'
import {shellQuote} from '../../../shared/shell-quote.ts'
import {handoffFolder, type StepSettings} from '../../../shared/step-settings.ts'
import {UsageError} from '../../../shared/usage-error.ts'
import {readFrontmatter} from '../../facts/frontmatter.ts'
import {standardStub} from '../../facts/prose/stubs.ts'
import {withLineEndingsOf} from '../../model/copies/drift.ts'
import {announceCommand, elevatePath, hostCheckPath} from '../../model/gates/generated.ts'
import type {Repo, Skill} from '../../model/model.ts'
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
  const startOf = ({position}: (typeof blocks)[number]): number => position?.start.offset ?? 0
  const sections = blocks.filter((node) => node.type === 'heading' && node.depth > 1)
  const firstStep =
    sections[0] ?? blocks.find((node) => startOf(node) > readFrontmatter(text).end && node.type !== 'heading')
  // The host check goes right before a stub that is there already, and a stub after a host check that is.
  const afterCheck = sections.find((node) => startOf(node) > text.lastIndexOf(hostCheckPath))
  const atStub = stub && blocks.findLast((node) => startOf(node) <= stub.reference.start)
  const next = atStub ?? (hasCheck ? afterCheck : firstStep)
  const at = next?.position?.start.offset ?? text.length
  const gap = /\n\r?\n$/.test(text.slice(0, at)) ? '' : text.slice(0, at).endsWith('\n') ? '\n' : '\n\n'
  const added = withLineEndingsOf(text, `${gap}${parts.join('\n\n')}\n${at < text.length ? '\n' : ''}`)
  return `${text.slice(0, at)}${added}${text.slice(at)}`
}

/** The frontmatter's data, or nothing where it is not valid. */
function dataOf(text: string): Record<string, unknown> | undefined {
  const {state, fields} = readFrontmatter(text)
  return state === 'valid' ? Object.fromEntries(fields.map(({key, value}) => [key, value])) : undefined
}

/**
 * Adds items to the list or the text at `keys` in the frontmatter. Only the lines of that key are written again, with their
 * comments. Nothing where that would change any other value.
 */
function withItems(text: string, keys: string[], items: unknown[]): string | undefined {
  const {fields, end} = readFrontmatter(text)
  const old = fields.find((field) => field.key === keys[0])
  const [from, to] = old
    ? [old.keyStart, old.end + (/^[^\n]*\n/.exec(text.slice(old.end - 1))?.[0].length ?? 1) - 1]
    : [end, end]
  const document = parseDocument(text.slice(from, to).replaceAll('\r\n', '\n'))
  const before = valueAt(dataOf(text), ...keys) ?? undefined
  const isText = keys.length === 1 && (before === undefined || typeof before === 'string')
  const isList = before === undefined || Array.isArray(before)
  if (document.errors.length > 0 || !(isText || isList) || (keys.length > 1 && old && !isObject(old.value)))
    return undefined
  if (isText)
    document.setIn(
      keys,
      [String(before ?? '').trim(), ...items].filter(Boolean).join(String(before).includes(', ') ? ', ' : ' '),
    )
  else if (before) for (const item of items) document.addIn(keys, document.createNode(item))
  else document.setIn(keys, document.createNode(items))
  const result = text.slice(0, from) + withLineEndingsOf(text, document.toString({lineWidth: 0})) + text.slice(to)
  const others = (data?: object): string => JSON.stringify({...data, [keys[0] as string]: undefined})
  return dataOf(result) && others(dataOf(result)) === others(dataOf(text)) ? result : undefined
}

function addItems(text: string, {main}: Skill, keys: string[], items: unknown[]): string {
  const result = dataOf(text) && withItems(text, keys, items)
  if (result) return result
  const remedy =
    readFrontmatter(text).state === 'invalid'
      ? 'Its frontmatter is not valid YAML. `fable-lint --rule frontmatter-syntax` says where, and `--fix` repairs the usual slips.'
      : 'Write its frontmatter as valid YAML, with each key at the start of a line and no anchors.'
  throw new UsageError(`Cannot add to \`${keys.join('.')}\` in ${main.path}. ${remedy} Nothing was changed.`)
}

function fieldOf(text: string, key: string): unknown {
  return readFrontmatter(text).fields.find((field) => field.key === key)?.value ?? undefined
}

/** Without these, a headless host denies the scripts and the reference, and an interactive one asks for each. */
function withGrants(text: string, skill: Skill, settings?: StepSettings): string {
  const run = (script: string): string => `Bash(node "\${CLAUDE_SKILL_DIR}/${script}" *)`
  const handoffs = settings && `//**/${handoffFolder(settings.configFile)}/**`
  const forHandoff = handoffs ? [run(elevatePath), `Read(${handoffs})`, `Edit(${handoffs})`] : []
  const old = fieldOf(text, 'allowed-tools') ?? ''
  const lacking = [run(hostCheckPath), 'Read(/${CLAUDE_SKILL_DIR}/**)', ...forHandoff].filter(
    (grant) => !String(old).includes(grant),
  )
  return lacking.length === 0 ? text : addItems(text, skill, ['allowed-tools'], lacking)
}

/** The hook that tells the user who did the step. In it, the variable holds the plugin's root, or else the skill's folder. */
function withAnnouncement(text: string, skill: Skill): string {
  const {folder, plugin} = skill
  const hooks = fieldOf(text, 'hooks')
  if (JSON.stringify(hooks ?? '').includes(`${elevatePath} announce`)) return text
  const inPlugin =
    plugin.inPlugin && folder !== plugin.folder ? `cd ${shellQuote(pathFrom(plugin.folder, folder))} 2>/dev/null; ` : ''
  const command = `cd "\${CLAUDE_PLUGIN_ROOT}"; ${inPlugin}${announceCommand}`
  return addItems(text, skill, ['hooks', 'Stop'], [{hooks: [{type: 'command', command}]}])
}

export function skillText(repo: Repo, skill: Skill, feature: Feature, settings?: StepSettings): string {
  const {path} = skill.main
  const old = repo.text(path)
  if (old === undefined) throw new UsageError(`Cannot read ${path} as UTF-8 text, so nothing was changed.`)
  let text = withStub(repo, old, skill, feature)
  if (hosts[feature.host].skills?.variables?.includes('CLAUDE_SKILL_DIR')) {
    text = withGrants(text, skill, settings)
    if (settings) text = withAnnouncement(text, skill)
  }
  return byteOrderMark(repo, path) + text
}
