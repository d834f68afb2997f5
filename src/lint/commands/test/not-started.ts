// The hooks and servers that are left out of a trial, by their definition alone.
import {hosts} from '../../../hosts/hosts.ts'
import {onPath} from '../../../hosts-run/programs.ts'
import {listAt, textAt, valueAt} from '../../../shared/json.ts'
import {type Definition, typeOf} from '../../model/installs/data-parts.ts'
import {nameOf} from '../../source/paths.ts'
import type {Subject} from './subject.ts'

/** Programs that fetch what they run. */
const downloaders = /^(?:npx|bunx|pnpx|uvx|pipx|docker|podman|dnx|jbang|(?:npm|pnpm|yarn|bun) (?:dlx|exec|x))(?:\s|$)/

/** Why a hook or a server is taken out of the copy, and never started. */
export function reasonNotToStart(
  {install}: Subject,
  definition: Definition,
  kind: 'hook' | 'server',
): string | undefined {
  const {value} = definition
  if (['url', 'httpUrl', 'tcp'].some((key) => textAt(value, key)))
    return 'It is a remote server, which is never contacted.'
  if (valueAt(value, 'enabled') === false || valueAt(value, 'disabled') === true) return 'It is switched off.'
  const setting = /\$\{user_config\.(\w+)\}/.exec(JSON.stringify(value))?.[1] ?? ''
  const declared = valueAt(install?.manifest?.json, 'userConfig', setting)
  if (declared && valueAt(declared, 'default') === undefined) return `It needs the user's setting \`${setting}\`.`
  if (kind === 'hook') {
    const isPowerShell =
      textAt(value, 'shell') === 'powershell' ||
      (!!textAt(value, 'powershell') && !textAt(value, 'bash') && !textAt(value, 'command'))
    return isPowerShell
      ? 'It needs PowerShell.'
      : typeOf(definition) === 'mcp_tool'
        ? "It calls a server's tool."
        : undefined
  }
  const command = textAt(value, 'command') ?? ''
  if (downloaders.test(`${nameOf(command)} ${listAt(value, 'args')[0] ?? ''}`))
    return `It needs a download, by ${nameOf(command)}.`
  return /^[\w.+-]+$/.test(command) && !onPath(command) ? `It needs ${command}, which is not installed.` : undefined
}

/** Why a host would not run a hook as it is written, by its profile. Where `args` is dropped, a bare shell would run its input. */
export function reasonToFail({host}: Subject, {value}: Definition): string | undefined {
  const {title, hooks} = hosts[host]
  const dropsArguments =
    listAt(value, 'args').length > 0 && !!textAt(value, 'command') && hooks?.ignoredKeys?.includes('args')
  return dropsArguments
    ? `${title} ignores \`args\`, and would run \`${textAt(value, 'command')}\` alone. The hook was not started.`
    : undefined
}
