// Prints each round's first-sight precision from the labels. Given a folder of clones, it also holds today's default
// findings in those against their labels, and replaces the rows of those rounds in precision.tsv.
// Usage: node evals/accuracy/score.js [FOLDER_OF_CLONES]
import {existsSync, writeFileSync} from 'node:fs'
import {cloneOf, findingsOf, readTable} from './clones.js'

const [clones] = process.argv.slice(2)
const [repos, labels] = [readTable('repos.tsv'), readTable('labels.tsv')]
const isReal = ({label}) => label === 'real'

for (const round of new Set(repos.map((item) => item.round))) {
  const shares = ['error', 'warning'].map((severity) => {
    const sample = labels.filter((item) => item.round === round && item.severity === severity)
    return `${sample.filter(isReal).length} of ${sample.length} ${severity}s`
  })
  console.log(`Round ${round}, on first sight: ${shares.join(' and ')} were real`)
}

/** Each label with the finding that today's build has at its place, if there is one. */
function withFindings(entry) {
  // A finding that was labelled again, after its message had been reworded, goes by the later label.
  const placed = labels
    .filter(({repo}) => repo === entry.repo)
    .map((item) => [[item.rule, item.severity, item.file, item.line].join(), item])
  const own = [...new Map(placed).values()]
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
  const present = repos.filter((entry) => existsSync(cloneOf(clones, entry)))
  const judged = present.flatMap(withFindings)
  const shown = judged.filter(({finding}) => finding)
  for (const round of new Set(judged.map((item) => item.round))) {
    const count = (list) => list.filter((item) => item.round === round && isReal(item)).length
    console.log(`Round ${round}: ${count(shown)} of ${count(judged)} real findings show by default`)
  }
  const rounds = present.map(({round}) => Number(round))
  const [first, last] = [Math.min(...rounds), Math.max(...rounds)]
  const isOfOtherSets = ({sets}) => {
    const [from, to] = sets.split('-').map(Number)
    const isApart = to < first || from > last
    if (!isApart && (from < first || to > last)) throw new Error(`The clones cover only a part of sets ${sets}.`)
    return isApart
  }
  const kept = readTable('precision.tsv').filter(isOfOtherSets)
  const rows = [
    'sets\trule\tseverity\treal\tlabelled',
    ...kept.map((row) => Object.values(row).join('\t')),
    ...precisionRows(shown).map((row) => `${first}-${last}\t${row}`),
  ]
  writeFileSync(new URL('precision.tsv', import.meta.url), `${rows.join('\n')}\n`)
}
