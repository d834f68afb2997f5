// Prints each round's first-sight precision from the labels. Given a folder with the clones of some rounds, it also holds
// today's default findings against their labels, and rewrites their rows of precision.tsv.
// Usage: node evals/accuracy/score.js [FOLDER_OF_CLONES ROUNDS], where ROUNDS is as 10 or 1-9
import {writeFileSync} from 'node:fs'
import {findingsOf, readTable} from './clones.js'

const [clones, rounds] = process.argv.slice(2)
const [repos, labels] = [readTable('repos.tsv'), readTable('labels.tsv')]
const isReal = ({label}) => label === 'real'

for (const round of new Set(labels.map((item) => item.round))) {
  const shares = ['error', 'warning'].map((severity) => {
    const sample = labels.filter((item) => item.round === round && item.severity === severity)
    return `${sample.filter(isReal).length} of ${sample.length} ${severity}s`
  })
  console.log(`Round ${round}, on first sight: ${shares.join(' and ')} were real`)
}

/** Each label with the finding that today's build has at its place, if there is one. */
function withFindings(entry) {
  const own = labels.filter(({repo}) => repo === entry.repo)
  const findings = own.length > 0 ? findingsOf(clones, entry) : []
  return own.map((labelled) => {
    const isHere = ({file, line}) => file === labelled.file && line === Number(labelled.line)
    const here = findings.filter((item) => item.rule === labelled.rule && [item, ...item.related].some(isHere))
    return {...labelled, finding: here.find(({severity}) => severity === labelled.severity) ?? here[0]}
  })
}

/** "It deserves a warning at most" is no verdict on the warning that the error has become. */
const wasLowered = ({label, severity, finding}) => label === 'overstated' && severity !== finding.severity

/** A finding that stands for several labelled places counts once, and is real if most of them are. */
function precisionRows(shown) {
  const verdicts = new Map()
  for (const item of shown.filter((one) => !wasLowered(one)))
    verdicts.set(item.finding, [...(verdicts.get(item.finding) ?? []), isReal(item)])
  const counts = new Map()
  for (const [{rule, severity}, ofPlaces] of verdicts) {
    const [real, labelled] = counts.get(`${rule}\t${severity}`) ?? [0, 0]
    counts.set(`${rule}\t${severity}`, [
      real + Number(ofPlaces.filter(Boolean).length * 2 > ofPlaces.length),
      labelled + 1,
    ])
  }
  return [...counts].map(([key, count]) => [key, ...count].join('\t')).sort()
}

if (clones) {
  const [first, last = first] = rounds.split('-').map(Number)
  const isAsked = ({round}) => round >= first && round <= last
  const shown = repos
    .filter(isAsked)
    .flatMap(withFindings)
    .filter(({finding}) => finding)
  console.log(
    `${shown.filter(isReal).length} of ${labels.filter(isAsked).filter(isReal).length} real findings show by default`,
  )
  const others = readTable('precision.tsv')
    .filter((row) => row.rounds !== rounds)
    .map((row) => Object.values(row).join('\t'))
  const rows = [...others, ...precisionRows(shown).map((row) => `${rounds}\t${row}`)]
  writeFileSync(
    new URL('precision.tsv', import.meta.url),
    `${['rounds\trule\tseverity\treal\tlabelled', ...rows].join('\n')}\n`,
  )
}
