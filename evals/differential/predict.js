// Says what a host will load of a variant, from the linter's output alone, and compares that with the host's verdict.
import {findNodeAtLocation, getLocation, parseTree} from 'jsonc-parser'
import {rules} from '../../dist/rules/index.js'
import {runInMemory} from '../../dist/src/lint/engine/in-memory.js'
import {partsOf} from '../../dist/src/lint/model/installs/data-parts.js'
import {marksIn} from './parts.js'

const losses = ['refuses-marketplace', 'refuses-plugin', 'drops-file', 'drops', 'unlisted']
const isInside = (path, folder) => folder === '' || path === folder || path.startsWith(`${folder}/`)

/** The keys that lead to the value that a finding points at in a JSON file. */
function keysAt(text, {line, column}) {
  const offset = text.split('\n', line - 1).join('\n').length + (line > 1 ? 1 : 0) + column - 1
  return getLocation(text, offset).path.filter((key) => key !== '')
}

/** The marks in the part of a JSON file that goes with a wrong value: the value, or the hook or server that has it. */
function marksAround(text, finding) {
  const [tree, keys] = [parseTree(text), keysAt(text, finding)]
  for (let length = keys.length; length >= 0; length--) {
    const node = tree && findNodeAtLocation(tree, keys.slice(0, length))
    const marks = node ? marksIn(text.slice(node.offset, node.offset + node.length)) : []
    // What stands beside an item of a list, or beside an event or a server, is another item.
    const isItem = typeof keys[length - 1] === 'number' && /^hooks$|^[A-Z]/.test(keys[length - 2])
    if (marks.length > 0 || isItem || length <= 2) return marks
  }
  return []
}

/** Each mark that an install holds, with the files whose faults can take it away. */
function itemsOf(install, textOf) {
  const {skills, agents, commands, hooks, servers} = install
  const inFile = (path, ...aliases) => marksIn(textOf(path)).map((mark) => ({mark, files: [path, ...aliases]}))
  const inline = [...partsOf(install, 'hooks'), ...partsOf(install, 'servers')]
    .filter(({at}) => at)
    .flatMap(({path, data}) => marksIn(JSON.stringify(data)).map((mark) => ({mark, files: [path]})))
  const linksTo = ({folder}) => install.links.filter((link) => marksIn(link).every((mark) => folder.includes(mark)))
  return [
    ...skills.flatMap((skill) => inFile(skill.main.path, skill.path, ...linksTo(skill))),
    ...[...agents, ...commands, ...hooks, ...servers].flatMap(({path}) => inFile(path)),
    ...inline.filter(({mark}) => /^(?:hook|server)/.test(mark)),
  ]
}

function refuses({finding, effect}, {listing, manifest, folder}, textOf) {
  const {file} = finding
  if (file === listing?.marketplace.path) {
    if (effect === 'refuses-marketplace') return true
    return effect === 'refuses-plugin' && keysAt(textOf(file), finding)[1] === listing.index
  }
  return effect === 'refuses-plugin' && (file === manifest?.path || isInside(file, folder))
}

/** The words of the verdict that the linter expects, and the effects that it reports for the host. */
async function predict(host, {files, project}) {
  const {repo, findings} = await runInMemory(files, rules, {config: {hosts: [host]}, asked: 'all'})
  const textOf = (path) => (typeof files[path] === 'string' ? files[path].replace(/^\uFEFF/, '') : '')
  const effects = findings
    .flatMap((finding) => finding.parts ?? [finding])
    .flatMap((finding) =>
      (finding.effects ?? []).filter((item) => item.host === host).map((item) => ({...item, finding})),
    )
  const isListed = repo.marketplaces.some((marketplace) => marketplace.host === host)
  const installs = repo.installs.filter(
    (install) =>
      install.host === host && install.entry === (project ? 'project' : 'plugin') && (!isListed || install.listing),
  )
  const words = new Set()
  for (const install of installs.filter((item) => !effects.some((effect) => refuses(effect, item, textOf)))) {
    for (const {mark, files: own} of itemsOf(install, textOf)) {
      const met = effects
        .filter(({finding}) => own.includes(finding.file))
        .filter(
          ({finding, effect}) =>
            effect !== 'drops' ||
            !finding.file.endsWith('.json') ||
            marksAround(textOf(finding.file), finding).includes(mark),
        )
        .map(({effect}) => effect)
      if (met.includes('drops') || met.includes('drops-file')) continue
      words.add(met.includes('unlisted') && mark.startsWith('skill') ? `${mark}:unlisted` : mark)
    }
  }
  return {words: [...words].sort(), effects}
}

/** How the prediction differs from the verdict. Nothing if they agree. */
export async function disagreement(host, variant) {
  const {words, effects} = await predict(host, variant)
  const loaded = variant.verdict.filter((word) => word !== 'refused' && word !== 'validator')
  const reported = (...kinds) => effects.filter(({effect}) => kinds.includes(effect))
  // A skill whose settings file hides it is listed exactly when the host drops that file.
  const isHidden = Object.values(variant.files).some((text) => /^ {2}allow_implicit_invocation: false$/m.test(text))
  const expected =
    isHidden && !effects.some(({finding}) => finding.file.endsWith('/openai.yaml'))
      ? words.map((word) => `${word}:unlisted`)
      : words
  if (expected.join() !== loaded.join()) return `the host loads [${loaded}], and the linter expects [${expected}]`
  const refusals = reported('refuses-marketplace', 'refuses-plugin')
  if (variant.verdict.includes('refused') && !refusals.some(({finding}) => finding.severity === 'error'))
    return 'the host refuses it, and the linter reports no such error'
  const lost = variant.wants?.filter((mark) => !loaded.some((word) => word.startsWith(mark))) ?? []
  if (lost.length > 0 && reported(...losses).length === 0)
    return `the host loses [${lost}], and the linter does not say so`
  if (variant.verdict.includes('validator') && effects.length === 0)
    return 'the validator objects, and the linter says nothing'
  if (!variant.verdict.includes('validator') && reported('validator').length > 0)
    return 'the linter expects the validator to object'
  return undefined
}
