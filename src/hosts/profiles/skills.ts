import type {Profile} from '../profile.ts'
import * as s from '../schemas.ts'
import {strictYaml} from '../syntax.ts'

/** `npx skills add`. It copies each skill's folder alone: no hooks, agents or commands, and nothing beside it. */
export const skills: Profile = {
  title: 'the skills installer',
  observed: '1.7.4',
  evidence: 'Observed once, and not held by the evals.',
  markers: [],
  installer: true,
  installCommand: /\b(?:npx|bunx|dlx)(?: -\S+)* skills(?:@\S+)? (?:add|install)\b|\bgh skill install\b/,
  project: {folders: [], depth: 'grouped'},
  skills: {
    keys: ['name', 'description', 'metadata'],
    syntax: strictYaml,
    checks: () => [['drops', s.object({name: s.someText, description: s.someText})]],
    linkedFolder: 'drops',
    sameName: 'one',
    knownBy: 'name',
  },
}
