// Prints the findings that each fix commit of a list removed. Whether one names the fault is for a reader to judge.
// Usage: node evals/accuracy/replay.js LIST.tsv CLONES [LINTER FLAGS]   CLONES holds clones named owner+name.
import {readFileSync} from 'node:fs'
import {resolve} from 'node:path'
import {inScratch} from './scratch.js'

function readFixes(list) {
  const rows = readFileSync(list, 'utf8').trim().split('\n').slice(1)
  return rows.map((row) => row.split('\t')).map(([repo, commit, file, fault]) => ({repo, commit, file, fault}))
}

/** A fix moves lines, so findings are paired without them. Each later finding cancels one earlier one. */
function removed(before, after) {
  const keyOf = ({rule, file, message}) => JSON.stringify([rule, file, message])
  const remaining = after.map(keyOf)
  return before.filter((finding) => {
    const index = remaining.indexOf(keyOf(finding))
    if (index >= 0) remaining.splice(index, 1)
    return index < 0
  })
}

function replay(clone, commit, flags) {
  return inScratch(clone, ({git, lint}) => {
    const [before, after] = [`${commit}^`, commit].map((revision) => {
      git('checkout', '--quiet', '--force', '--detach', revision)
      return lint(...flags)
    })
    return removed(before, after)
  })
}

const [list, clones, ...flags] = process.argv.slice(2)
if (!clones) {
  console.error('Usage: node evals/accuracy/replay.js LIST.tsv CLONES [LINTER FLAGS]')
  process.exit(2)
}
for (const {repo, commit, file, fault} of readFixes(list)) {
  console.log(`${repo} ${commit} ${file}: ${fault}`)
  try {
    for (const found of replay(resolve(clones, repo.replace('/', '+')), commit, flags))
      console.log(`  ${found.severity} ${found.rule} ${found.file}:${found.line} ${found.message}`)
  } catch (error) {
    console.log(`  not replayed: ${error.message.trim()}`)
    process.exitCode = 1
  }
}
