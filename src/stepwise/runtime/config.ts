import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {readSwitch, type Switch} from './flat-keys.ts'
import {projectRoot} from './project.ts'

/** A key of the project's config. A file that is missing or cannot be read sets nothing. */
export function configSwitch(cwd: string, configPath: string, key: string): Switch {
  try {
    const text = readFileSync(join(projectRoot(cwd, configPath), configPath), 'utf8')
    return text.includes('\0') ? {problem: 'the file is not saved as UTF-8'} : readSwitch(text, key)
  } catch (error) {
    const {code} = error as NodeJS.ErrnoException
    return code === 'ENOENT' ? {} : {problem: `the file cannot be read (${code})`}
  }
}
