import type {Checks, Profile} from '../profile.ts'
import * as s from '../schemas.ts'

const agent: Checks = () => [
  [
    'drops',
    s.objectWithoutNulls(
      {},
      {
        description: s.text,
        model: s.text,
        temperature: s.number,
        steps: s.positive,
        hidden: s.flag,
        tools: s.mapOf(s.flag),
        mode: s.oneOf('subagent', 'primary', 'all'),
        color: s.matching(
          /^(?:#[\da-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/,
          'a colour such as "#00ff00", or one of the theme such as accent',
        ),
      },
    ),
  ],
]

export const opencode: Profile = {
  title: 'OpenCode',
  observed: '1.19.6',
  evidence: 'Observed.',
  markers: ['OPENCODE', 'OPENCODE_CLIENT'],
  project: {
    folders: ['.opencode'],
    alsoReads: ['.agents', '.claude'],
    depth: 'anywhere',
    alsoLoads: ['commands', 'command'],
    components: {skills: {usual: ['skills', 'skill']}, agents: {usual: ['agents', 'agent']}},
  },
  discovery: {skipsHidden: true},
  skills: {
    keys: ['name', 'description'],
    closesAtLeadingDashes: true,
    syntax: {
      'no-frontmatter': 'drops',
      'bracket-text': 'drops',
      'colon-on-next-line': 'drops',
      'unclosed-quote': 'drops',
      'unindented-quote': false,
      'duplicate-key': 'drops',
      'leading-star': 'drops',
      'leading-symbol': 'drops',
      'other-yaml': 'drops',
    },
    mends: /^[\w-]+:[ \t]+[^"'|>\s].*:/,
    keepsBlanks: true,
    readsDates: true,
    checks: () => [
      ['drops', s.objectWithoutNulls({name: s.text}, {description: s.text})],
      ['unlisted', s.object({description: s.anything})],
    ],
    sameName: 'one',
    knownBy: 'name',
    bodyLimit: {characters: 50_000, when: 'loaded'},
    listsFiles: true,
  },
  agents: {
    keys: s.list('name description model temperature steps hidden tools mode color permission'),
    syntax: {},
    checks: agent,
    keepsBlanks: true,
    readsDates: true,
    ownTypes: ['tools'],
  },
  tools: s.list('bash read write edit grep glob task skill'),
}
