// Prints nothing of the template or the config, whose keys may be meant for another host.
import {existsSync, mkdirSync, readFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {runProgram} from '../../../shared/run-program.ts'
import {printableJson} from '../../../shared/terminal.ts'
import {writeOnce} from '../../../shared/whole-file.ts'
import {projectRoot} from '../project.ts'

const configPath = '.compound-engineering/config.local.yaml'

runProgram('setup', () => {
  const config = join(projectRoot(process.cwd(), configPath), configPath)
  const template = readFileSync(new URL('../references/config-template.yaml', import.meta.url), 'utf8')
  const ignore = join(dirname(config), '.gitignore')
  mkdirSync(dirname(config), {recursive: true})
  const created = writeOnce(config, template)
  if (!existsSync(ignore)) writeOnce(ignore, '/.gitignore\n/config.local.yaml\n')
  process.stdout.write(printableJson({config, created}))
  return 0
})
