import {type HostId, hosts, hostTitles} from './hosts.ts'
import type {Effect} from './profile.ts'

/** What one host does about a finding. `item` is what it does that to: a skill, a hook, `model`. */
export interface HostEffect {
  host: HostId
  effect: Effect
  item: string
}

/** The words for one host and for several, the gravest effect first. `%` stands for the item. */
const words: Record<Effect, [one: string, several: string]> = {
  'refuses-marketplace': ['refuses the whole marketplace', 'refuse the whole marketplace'],
  'refuses-plugin': ['refuses the plugin', 'refuse the plugin'],
  'drops-file': ['drops every % in this file', 'drop every % in this file'],
  drops: ['drops the %', 'drop the %'],
  unlisted: ['does not list the %', 'do not list the %'],
  cuts: ['cuts the %', 'cut the %'],
  ignores: ['ignores the %', 'ignore the %'],
  validator: ['loads it, but its validator objects', 'load it, but their validators object'],
  documented: ['may refuse it, by its published format', 'may refuse it, by their published formats'],
}

const byGravity = Object.keys(words) as Effect[]

/** Whether something of the user's is lost, as against a complaint that changes nothing or was never seen. */
export function isFailure({host, effect, item}: HostEffect): boolean {
  if (item === 'command' && hosts[host].commands?.secondHand) return false
  return effect !== 'validator' && effect !== 'documented'
}

/** A failure that the user cannot get round. A skill that is cut or not listed can still be started. */
export function isFatal(lost: HostEffect): boolean {
  return isFailure(lost) && lost.effect !== 'cuts' && lost.effect !== 'unlisted'
}

/** "Codex and Copilot CLI drop the skill, and Claude Code does not list the skill". Empty for no effects. */
export function consequence(effects: HostEffect[]): string {
  return byGravity
    .flatMap((kind) => {
      const alike = effects.filter(({effect}) => effect === kind)
      const ids = [...new Set(alike.map(({host}) => host))]
      const verb = words[kind][ids.length > 1 ? 1 : 0].replace('%', alike[0]?.item ?? '')
      return ids.length > 0 ? [`${hostTitles(ids)} ${verb}`] : []
    })
    .join(', and ')
}

/** The effect of one fault on each of these hosts that it has any on. */
export function effectsOn(
  ids: readonly HostId[],
  item: string,
  effectOn: (profile: (typeof hosts)[HostId], host: HostId) => Effect | false | undefined,
): HostEffect[] {
  return ids.flatMap((host) => {
    const effect = effectOn(hosts[host], host)
    return effect ? [{host, effect, item}] : []
  })
}
