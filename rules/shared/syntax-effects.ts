// What the targeted hosts do about each kind of broken frontmatter, and how grave that is.
import type {HostEffect} from '../../src/hosts/effects.ts'
import {type HostId, hosts as profiles} from '../../src/hosts/hosts.ts'
import type {SyntaxFault} from '../../src/hosts/profile.ts'
import type {SourceFile} from '../../src/lint/facts/source-file.ts'
import type {FileReport} from '../../src/rule.ts'
import {formatOf, keysRead, levelOf, stated} from './frontmatter.ts'

/** A host that does not list one of these faults treats it as the wider kind. */
const widerKind: Partial<Record<SyntaxFault, SyntaxFault>> = {
  'bad-fence': 'no-frontmatter',
  'leading-star': 'colon-in-value',
  'leading-symbol': 'colon-in-value',
  'unindented-quote': 'unclosed-quote',
  'nested-value': 'other-yaml',
}
export const oneLineFaults: SyntaxFault[] = ['colon-in-value', 'bracket-text', 'leading-star', 'leading-symbol']

const descriptiveKeys = ['name', 'description', 'argument-hint']

/** A command whose frontmatter only describes it runs without that. An agent may be written for the host that mends it. */
function isMild(file: SourceFile, fault: SyntaxFault, effects: HostEffect[]): boolean {
  if (file.kind === 'command') {
    const [, yaml = ''] = file.text.split(/^---.*/m, 2)
    const losesSetting = keysRead(file).some((key) => !descriptiveKeys.includes(key) && yaml.includes(`\n${key}:`))
    return !losesSetting && effects.every(({effect}) => effect === 'ignores')
  }
  const isMended = file.hosts.some((id) => profiles[id].observed && !effects.some(({host}) => host === id))
  return file.kind === 'agent' && oneLineFaults.includes(fault) && isMended
}

/** The finding for one kind of fault, with what each host does about it. The `mending` hosts read the file all the same. */
export function judged(
  file: SourceFile,
  fault: SyntaxFault,
  found: string,
  hint?: string,
  mending: HostId[] = [],
): FileReport {
  const effects = file.hosts.flatMap((host) => {
    if (mending.includes(host)) return []
    const format = formatOf(host, file)
    const effect = format?.syntax[fault] ?? format?.syntax[widerKind[fault] ?? fault]
    // Where there is no frontmatter, there is none to ignore.
    if (fault === 'no-frontmatter' && effect === 'ignores') return []
    return effect ? [{host, effect, item: effect === 'cuts' || effect === 'ignores' ? 'frontmatter' : file.kind}] : []
  })
  return {
    subject: fault,
    ...stated(
      found,
      effects,
      `${file.kind === 'skill' ? ', against the Agent Skills specification' : ''}, so a host with a strict parser drops the file`,
    ),
    hint,
    effects,
    severity: isMild(file, fault, effects) ? 'warning' : levelOf(effects),
  }
}
