import {type Document, fileRule, kit, type Repo, type Report} from '../src/rule.ts'

const {gatedSkill, skill, skillPath, stub} = kit.sample

/** Hosts put the names of plugins, skills and commands, and a skill's path, in front of the model. */
function namesWithTerms(repo: Repo): Report[] {
  return repo.plugins.flatMap((plugin) =>
    plugin.gates.flatMap(({terms, allows, host}) => {
      const commands = plugin.documents.filter(({kind}) => kind === 'command')
      const names = [
        ...plugin.skills.map(({name, main}) => ({what: 'skill folder', name, file: main.path})),
        ...commands.map(({path}) => ({what: 'command', name: kit.nameOf(path), file: path})),
        ...plugin.manifests
          .filter((manifest) => manifest.host !== host || plugin.manifests.length === 1)
          .map(({path, json}) => ({what: 'plugin', name: kit.textAt(json, 'name') ?? '', file: path})),
      ]
      return names
        .filter(({name, file}) => !allows(file) && kit.findTerms(name, terms).length > 0)
        .map(({what, name, file}) => ({
          ...(what === 'plugin' ? repo.locate(file, ['name']) : {file}),
          message: `The ${what} name \`${name}\` holds a term gated to ${kit.hosts[host].title}, and every host shows it to the model.`,
          hint: 'Choose a neutral name.',
        }))
    }),
  )
}

export default fileRule({
  name: 'no-gated-term',
  severity: 'error',
  summary: 'A gated term stands only in gated files, config templates and scripts.',
  why: 'Every host loads SKILL.md as it is, and Codex passes on its frontmatter and comments too. A model on another host that reads the term may act on it, for instance by switching to its own top model.',
  fix: "Move the text into the gated reference, or list the path under the gate's `allow`.",
  kinds: ['skill', 'reference', 'command', 'agent', 'asset'],
  check(file, report) {
    // An agent's `model` is a setting, not text for the model.
    const setting = file.kind === 'agent' ? file.frontmatter.fields.find(({key}) => key === 'model') : undefined
    for (const {term, start, end} of kit.findTerms(file.text, file.gatedTerms)) {
      if (setting && start >= setting.start && end <= setting.end) continue
      report({
        at: start,
        tag: term,
        message: `Found the gated term \`${file.text.slice(start, end)}\``,
        hint: 'Move this text into the gated reference.',
      })
    }
  },
  confirm(repo, reports) {
    const inText = reports.flatMap((report) => {
      const document = repo.documents.get(report.file) as Document
      const gates = document.plugin.gates.filter(({terms}) => terms.includes(report.tag as string))
      const [gate] = gates
      if (
        !gate ||
        gates.some(({allows, host}) => allows(report.file) || host === document.gate?.host) ||
        !kit.isShown(repo, document)
      )
        return []
      const home =
        (document.skill ?? document.plugin).documents.find((item) => item.gate === gate) ??
        document.plugin.documents.find((item) => item.gate === gate)
      const others = document.hosts.filter((host) => host !== gate.host)
      const message = `${report.message} in text that ${kit.hostTitles(others) || 'any host'} can load. It is meant for ${kit.hosts[gate.host].title} only.`
      return [{...report, message, related: home ? [{file: home.path, line: 1, message: 'a gated file'}] : []}]
    })
    return [...inText, ...namesWithTerms(repo)]
  },
  examples: [
    {
      bad: {...gatedSkill, [skillPath]: skill(`${stub}\n\n<!-- Large releases go to Fable. -->`)},
      good: {[skillPath]: skill(`${stub}\n\nKeep the notes diffable.`)},
    },
  ],
})
