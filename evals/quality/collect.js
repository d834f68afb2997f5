import {appendFileSync, existsSync, readdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {install} from '../install.js'
import {keyFor, liveRun} from '../support/live-run.js'
import {stageScenario} from '../support/stage.js'

/** @returns {Promise<import('./verdict.js').Output>} */
async function produce({skill, task, project}, elevated) {
  const setup = {config: `plan_use_fable: ${elevated}\nbrainstorm_use_fable: ${elevated}\nfable_nudge: false\n`}
  const staged = await stageScenario({setup})
  try {
    const {cwd, run} = staged.sandbox
    if ((await run('git', ['pull', '-q', project])).status !== 0) throw new Error(`${project} is not a git repository.`)
    const folder = join(cwd, skill === 'ce-plan' ? 'docs/plans' : 'docs/brainstorms')
    const documents = () => (existsSync(folder) ? readdirSync(folder) : [])
    const before = documents()
    const prompt = `${task}\n\nNobody is there to answer. Take your own recommendation, and save the document.`
    const {result} = await liveRun(staged, {skill, setup, prompt})
    const written = documents().find((name) => !before.includes(name))
    const usedFable = Object.keys(result?.modelUsage ?? {}).some((model) => model.includes('fable'))
    if (!written || usedFable !== elevated)
      throw new Error(
        `The ${elevated ? 'elevated' : 'inline'} run ${written ? 'used the wrong model' : 'saved no document'}.`,
      )
    return {
      // The judge must not learn who wrote it.
      text: readFileSync(join(folder, written), 'utf8').replace(/^author:.*\n/m, ''),
      dollars: result.total_cost_usd,
      seconds: result.duration_ms / 1000,
    }
  } finally {
    staged.sandbox.remove()
  }
}

/** Appends each pair as it is made, so that a failure loses no paid run. */
export async function collect({file, count, tasks, skill, project}) {
  if (!keyFor('claude')) throw new Error('Making pairs needs ANTHROPIC_API_KEY.')
  install()
  for (let index = 0; index < count; index++) {
    const job = {skill, project, task: tasks[index % tasks.length]}
    const [inline, elevated] = await Promise.all([produce(job, false), produce(job, true)])
    appendFileSync(file, `${JSON.stringify({version: 1, task: job.task, inline, elevated})}\n`)
  }
}
