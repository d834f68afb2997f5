import {oneOf, parseFlags} from '../../shared/flags.ts'
import {printableJson} from '../../shared/terminal.ts'
import {compatibility} from '../engine/compatibility.ts'
import {openSession} from '../engine/session.ts'
import {type CompatReport, compatMarkdown, compatText} from '../report/compat.ts'
import {isAsked} from '../source/paths.ts'
import {chosenSkills, splitSkillWords} from './chosen-skills.ts'
import {type Command, jobOptions, projectFlags} from './command.ts'

export const compat: Command = async (args, tool) => {
  const {flags, words} = parseFlags(args, {...projectFlags, format: {type: 'string'}})
  const format = oneOf('--format', flags.format ?? 'text', ['text', 'json', 'markdown'])
  const {paths, names} = splitSkillWords(words)
  const options = {...jobOptions(flags, tool), plugins: false}
  const {repo, job, project} = await openSession(process.cwd(), paths, tool.rules, options)
  const plugins = names.length > 0 ? [] : repo.plugins.filter(({folder}) => isAsked(folder, project.only))
  const report: CompatReport = {
    version: 1,
    ...(await compatibility(job, chosenSkills(repo, names, project.only), plugins)),
  }
  process.stdout.write({text: compatText, json: printableJson, markdown: compatMarkdown}[format](report))
  return 0
}
