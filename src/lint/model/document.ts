import type {Facts} from '../facts/facts.ts'
import type {Setting} from '../facts/setting.ts'
import type {Member} from './installs/layout.ts'
import type {Document, Install, Plugin} from './model.ts'
import {note} from './reads.ts'
import {type Role, roleOf} from './roles.ts'

/** Its `facts` lie behind a getter, which notes that the file was read. */
export class LoadedDocument implements Document {
  declare path: string
  declare kind: Setting['kind']
  declare hosts: Setting['hosts']
  declare hostsDeclared: boolean
  declare inPlugin: boolean
  declare agentPlugins: boolean
  declare byteLimits: Setting['byteLimits']
  readonly plugin: Plugin
  readonly skill: Member['skill']
  readonly installs: Install[]
  readonly #facts: Facts
  #role?: Role

  constructor(setting: Setting, {plugin, skill, installs}: Member, facts: Facts) {
    this.plugin = plugin
    this.skill = skill
    this.installs = installs
    this.#facts = facts
    Object.assign(this, setting)
  }

  get facts(): Facts {
    note('file', this.path)
    return this.#facts
  }

  get role(): Role {
    this.#role ??= roleOf(this.path, this.kind, this.skill?.folder)
    return this.#role
  }
}

/** A rule from outside this package may copy a document with a spread, which takes only an object's own properties. */
export function withOwnGetters(document: Document): void {
  for (const name of ['facts', 'role']) {
    const getter = Object.getOwnPropertyDescriptor(LoadedDocument.prototype, name)
    Object.defineProperty(document, name, {...getter, enumerable: true})
  }
}
