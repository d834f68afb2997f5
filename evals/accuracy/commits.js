// Replays the newest commits of each clone through the pre-commit hook, and prints those that it refuses or that draw a
// warning about copies. Whether a refusal is right is for a reader to judge.
// Usage: node evals/accuracy/commits.js COMMITS_FOR_EACH CLONE…
import {basename} from 'node:path'
import {inScratch} from './scratch.js'

const [count, ...clones] = process.argv.slice(2)
const touchingPlugins = ['skills', 'agents', 'commands', 'hooks'].map((name) => `:(glob)**/${name}/**`)
const tally = {replayed: 0, refused: 0, skipped: 0}

for (const clone of clones) {
  inScratch(clone, ({git, lint}) => {
    const log = git('log', '--min-parents=1', '--max-parents=1', `-${count}`, '--format=%h', '--', ...touchingPlugins)
    for (const commit of log.split('\n').filter(Boolean).reverse()) {
      try {
        git('checkout', '--quiet', '--force', '--detach', commit)
      } catch {
        tally.skipped++
        continue
      }
      git('reset', '--quiet', '--soft', 'HEAD^')
      const shown = lint('--staged', '--new').filter(
        ({severity, rule}) => severity === 'error' || rule === 'twin-drift',
      )
      tally.replayed++
      tally.refused += Number(shown.some(({severity}) => severity === 'error'))
      for (const {severity, rule, file, line, message} of shown)
        console.log([basename(clone), commit, severity, rule, `${file}:${line}`, message].join('\t'))
    }
  })
}
console.log(
  `${tally.refused} of ${tally.replayed} commits were refused, and ${tally.skipped} more could not be checked out`,
)
