import {fileRule, kit} from '../src/rule.ts'

const {bothHosts, skill, skillPath} = kit.sample
const files = {...bothHosts, [skillPath]: skill('Draft.')}
const written = (text: string): Record<string, string> =>
  Object.fromEntries(Object.keys(bothHosts).map((path) => [path, text]))

export default fileRule({
  name: 'manifest-json',
  severity: 'error',
  summary: 'Manifests, marketplaces and hooks files are strict JSON.',
  why: 'A trailing comma or a comment keeps the whole plugin from loading. Codex also refuses a byte order mark, which is a warning in a file meant for another host.',
  fix: 'Correct the JSON. `--fix` removes the mark.',
  evidence: kit.observed('claude', 'codex'),
  kinds: ['data'],
  check({path, text, bom}, report) {
    const fault = kit.jsonFault(text)
    if (fault)
      report({at: fault.offset, message: `This is not valid JSON (${fault.reason}), so the host refuses the file.`})
    const severity = /(?:^|\/)\.(?:claude|cursor)-plugin\/|hooks[^/]*$/.test(path) ? 'warning' : undefined
    if (bom)
      report({
        message: 'A byte order mark comes before the JSON, which Codex refuses.',
        fix: {start: -1, end: 0, text: ''},
        severity,
      })
  },
  confirm(repo, reports) {
    // A bare plugin.json may be any tool's.
    const ours = kit.dataFiles(repo)
    return reports.filter(({file}) => ours.has(file) || repo.text(file)?.includes('agent-plugins.org/schemas'))
  },
  examples: [
    {bad: {...files, ...written('{"name": "kit",}\n')}, good: bothHosts},
    {bad: {...files, ...written('\uFEFF{"name": "kit"}\n')}, good: bothHosts},
  ],
})
