import {dataFiles} from '../src/lint/model/installs/manifests.ts'
import {jsonFault} from '../src/lint/source/json.ts'
import {locator} from '../src/lint/source/positions.ts'
import {repoRule} from '../src/rule.ts'
import {readersOf} from './shared/data-files.ts'
import {observed} from './shared/evidence.ts'
import {so, stated} from './shared/frontmatter.ts'
import {bothHosts, skill, skillPath} from './shared/samples.ts'

const files = {...bothHosts, [skillPath]: skill('Draft.')}
const written = (text: string): Record<string, string> =>
  Object.fromEntries(Object.keys(bothHosts).map((path) => [path, text]))

const hasMark = 'A byte order mark comes before the JSON'

export default repoRule({
  name: 'manifest-json',
  severity: 'error',
  restsOn: 'profile',
  summary: 'Manifests, marketplaces, hooks files and server configs are strict JSON.',
  why: 'A trailing comma or a comment keeps the whole plugin from loading. Codex also refuses a byte order mark, which is a warning in a file meant for another host. In a plain run, an old empty file of hooks or servers is a warning too.',
  fix: 'Correct the JSON. `--fix` removes the mark.',
  evidence: observed('claude', 'codex'),
  check(repo, report) {
    for (const {path: file, facts} of [...repo.documents.values()].filter(({kind}) => kind === 'data')) {
      if (facts.problem || (facts.json !== undefined && !facts.bom)) continue
      const text = repo.text(file) ?? ''
      // A bare plugin.json may be any tool's.
      if (!dataFiles(repo).has(file) && !text.includes('agent-plugins.org/schemas')) continue
      const readers = readersOf(repo, file)
      const fault = jsonFault(text)
      if (fault) {
        const effects = readers.map(({unreadable}) => unreadable)
        const found = `This is not valid JSON (${fault.reason})`
        const message = `${found}${so(effects) || ', so its host refuses the file'}.`
        // An empty file of hooks or servers has none to lose, unless this change empties it.
        const isBlank = !text.trim() && effects.length > 0 && effects.every(({effect}) => effect === 'drops-file')
        const whenOld = isBlank ? 'warning' : undefined
        report({file, ...locator(text)(fault.offset), subject: 'syntax', found, message, effects, whenOld})
      }
      if (!facts.bom) continue
      const effects = readers.flatMap(({unreadable, byteOrderMark}) =>
        byteOrderMark ? [{...unreadable, effect: byteOrderMark}] : [],
      )
      report({
        file,
        subject: 'byte order mark',
        ...stated(hasMark, effects, ', which some hosts refuse'),
        fix: {start: -1, end: 0, text: ''},
        severity: effects.length > 0 ? undefined : 'warning',
        effects,
      })
    }
  },
  examples: [
    {bad: {...files, ...written('{"name": "kit",}\n')}, good: bothHosts},
    {bad: {...files, ...written('\uFEFF{"name": "kit"}\n')}, good: bothHosts},
  ],
})
