// Plants everyday slips in each clone, one at a time, and says which the pre-commit hook names. The files are chosen by
// a plain text search, so the choice owes nothing to the linter.
// Usage: node evals/accuracy/slips.js SLIPS_OF_EACH_KIND CLONE…
import {createHash} from 'node:crypto'
import {readFileSync} from 'node:fs'
import {basename, dirname, join, relative} from 'node:path'
import {inScratch} from './scratch.js'

const [count, ...clones] = process.argv.slice(2)
const identity = ['-c', 'user.name=slips', '-c', 'user.email=slips@example.invalid']

const slips = {
  remove: {plant: (git, {path}) => git('rm', '--quiet', '--', path)},
  rename: {plant: (git, {path}) => git('mv', '--', path, join(dirname(path), `new-${basename(path)}`))},
  'forget to add': {
    // The last commit lacks both the file and the text that names it. Only the text is staged.
    plant(git, {path, namedIn}) {
      git('rm', '--quiet', '--cached', '--', path, namedIn)
      git(...identity, 'commit', '--quiet', '--no-verify', '-m', 'before')
      git('add', '--force', '--', namedIn)
    },
  },
  'drop the executable bit': {
    fits: ({isRunDirectly}) => isRunDirectly,
    plant: (git, {path}) => git('update-index', '--chmod=-x', '--', path),
  },
}

/** Each file that a SKILL.md or a hooks.json names by its path from the skill or the plugin. */
function namedFiles({folder, git}) {
  const entries = git('ls-files', '--stage', '-z')
    .split('\0')
    .filter((row) => row.startsWith('100'))
  const modes = new Map(entries.map((row) => [row.split('\t')[1], row.slice(0, 6)]))
  const texts = [...modes.keys()].filter((path) =>
    /(?:^|\/)(?:skills\/[^/]+\/SKILL\.md|hooks\/hooks\.json)$/.test(path),
  )
  return texts.flatMap((namedIn) => {
    const home = namedIn.endsWith('.md') ? dirname(namedIn) : dirname(dirname(namedIn))
    const words = readFileSync(join(folder, namedIn), 'utf8').split('\n')
    return [...modes].flatMap(([path, mode]) => {
      const local = relative(home, path)
      const lines = local.includes('/') && !local.startsWith('..') ? words.filter((line) => line.includes(local)) : []
      const startsCommand = (line) =>
        /^\s*(?:"command": ")?\\?"?\S*$/.test(line.slice(0, line.indexOf(local))) &&
        !/^\s*(?:[-*|#[`]|\w+=(?!\$\())/.test(line)
      return lines.length > 0 && path !== namedIn
        ? {path, namedIn, isRunDirectly: mode === '100755' && lines.some(startsCommand)}
        : []
    })
  })
}

const tally = {planted: 0, named: 0}
for (const clone of clones) {
  inScratch(clone, (scratch) => {
    const {git, lint} = scratch
    const [start, files] = [git('rev-parse', 'HEAD').trim(), namedFiles(scratch)]
    for (const [kind, {fits = () => true, plant}] of Object.entries(slips)) {
      const rank = ({path}) =>
        createHash('sha256')
          .update(kind + path)
          .digest('hex')
      for (const file of files
        .filter(fits)
        .sort((a, b) => rank(a).localeCompare(rank(b)))
        .slice(0, count)) {
        plant(git, file)
        const errors = lint('--staged', '--new').filter(({severity}) => severity === 'error')
        const isNamed = errors.some((error) => error.file === file.path || error.message.includes(basename(file.path)))
        tally.planted++
        tally.named += Number(isNamed)
        console.log([isNamed ? 'named' : 'MISSED', kind, basename(clone), file.path].join('\t'))
        git('reset', '--quiet', '--hard', start)
      }
    }
  })
}
console.log(`${tally.named} of ${tally.planted} slips were named`)
