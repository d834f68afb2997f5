// What a program probably lacks when it stops in silence, or in words of its own that name nothing. Its code has to show it.
import {inPluginFolder} from './absent-files.ts'
import {absentProgramInCode, optionalLine} from './absent-programs.ts'
import {type Failure, ownLastMessage} from './failure.ts'
import {isPluginsFault} from './needs.ts'
import {gist} from './verdict.ts'

const serviceCall =
  /(?:^|[;&|(!]|\bif)\s*(?:curl|wget|nc) +-|\bfetch\(|urlopen\(|\b(?:https?|net|socket)\.(?:request|get|\w*connect)/im

/** A program that is absent, or a service that does not answer. */
export function likelyNeedOf(failure: Failure): string | undefined {
  if (failure.words.trim() && !ownLastMessage(failure)) return undefined
  const callsService = serviceCall.test(failure.code.replace(optionalLine, ''))
  return (
    absentProgramInCode(failure) ??
    (callsService ? 'It needs the network, or a service that is not running.' : undefined)
  )
}

/** Code that looks at the user's home folder, the project, the system or the environment. */
const looksOutside =
  /\bHOME\b|home(?:dir)?\(|expanduser|~\/|XDG_|\.platform\b|uname|cwd\(|PROJECT_DIR|environ|getenv|process\.env\b(?!\.\w*PLUGIN_)/

/** It looked for something of the user's, and declined to work in a sentence of its own, in whatever language. */
export function refusalToWork(failure: Failure): string | undefined {
  const line = ownLastMessage(failure)
  if (!line || !looksOutside.test(failure.code) || isPluginsFault(line) || inPluginFolder.test(line)) return undefined
  const isNoRefusal = /error|exception|fatal|ENOENT|(?<!not |n't )\b(?:running|listening|start(?:ed|ing)|ready)\b/i
  return isNoRefusal.test(line) ? undefined : `It declined to work: ${gist(line)}`
}
