import {startMock} from '../../../dist/src/hosts-run/mock-model.js'
import {writeFiles} from '../../support/stage.js'
import {marketplaceFile} from '../bases/claude.js'
import {installNames, readJson} from '../bases/shared.js'
import {json, marksIn} from '../parts.js'
import {refusal} from '../together.js'

export {variants} from '../bases/claude.js'

const fails = async (exit) => (await exit).status !== 0

/** Installs each plugin of the variant's own marketplace. */
async function installListed({folder, run}, {files}) {
  if (await fails(run('plugin', 'marketplace', 'add', folder))) return ['refused']
  const words = []
  for (const name of installNames(readJson(files, marketplaceFile)))
    if (await fails(run('plugin', 'install', name))) words.push('refused')
  return words
}

/** Installs plugins through a marketplace that is made for them. */
async function installKits({sandbox, run}, kits) {
  const plugins = kits.map((kit) => ({name: kit || 'kit', source: `./kit/${kit}`}))
  writeFiles(sandbox.root, {[marketplaceFile]: json({name: 'shop', owner: {name: 'Team'}, plugins})})
  if (await fails(run('plugin', 'marketplace', 'add', sandbox.root))) throw new Error('The marketplace was refused.')
  const words = []
  for (const kit of kits) if (await fails(run('plugin', 'install', `${kit || 'kit'}@shop`))) words.push(refusal(kit))
  return words
}

async function loaded({say}) {
  const {stdout, stderr, sent} = await say('Hello.', {args: ['--output-format', 'stream-json', '--verbose']})
  const start = stdout.split('\n').find((line) => line.includes('"subtype":"init"'))
  if (!start) throw new Error(`Claude Code did not start: ${stderr}`)
  const {slash_commands: commands, agents} = JSON.parse(start)
  const listed = marksIn(sent.match(/^- .*/gm)?.join('\n') ?? '').filter((mark) =>
    /^(?:skill|agent|command)/.test(mark),
  )
  const unlisted = marksIn([...commands, ...agents].join(' ')).filter((mark) => !listed.includes(mark))
  return [...listed, ...unlisted.map((mark) => (mark.startsWith('skill') ? `${mark}:unlisted` : mark))]
}

export async function ask(stage, variant) {
  const {sandbox, driver, folder, run} = stage
  if (variant.project) return loaded(stage)
  // Without a base URL, each `plugin` command spends 17 seconds on attempts to fetch remote settings.
  const mock = await startMock()
  sandbox.env.ANTHROPIC_BASE_URL = mock.url
  try {
    const {kits = [''], files, installed} = variant
    const words = []
    for (const kit of kits)
      if (await fails(run('plugin', 'validate', `${folder}/${kit}`))) words.push(kit ? `validator:${kit}` : 'validator')
    if (marketplaceFile in files) words.push(...(await installListed(stage, variant)))
    else if (installed) words.push(...(await installKits(stage, kits)))
    else for (const kit of kits) await driver.addPlugin(`${folder}/${kit}`)
    return [...words, ...(await loaded(stage))]
  } finally {
    mock.close()
  }
}
