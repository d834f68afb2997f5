// Records each run of a hook. No host tells the exit code, the output and the hook's identity all together.
import {existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {shellQuote} from '../../shared/shell-quote.ts'
import type {HookRun} from './trial.ts'

/** The recorder is shell, and the holds on scenarios were proven only beside it. */
export const canRecord = process.platform !== 'win32'

const folderIn = (root: string): string => join(root, 'records')

/** The reason that stands for a hook's wish to ask the user. */
export const askMark = 'A hook asks the user.'

/**
 * Hands a hook's output on to the host, with two exceptions. While scenarios are held, an answer that would grant a
 * permission is kept back. A question is turned into a denial for a host that would wait for a user for ever.
 */
const answer = String.raw`echo "$2" >"$1.code"
case $3 in
  grant) if [ -e "$(dirname "$1")/held" ] && grep -q -e '"allow"' -e '\\u00[67]' "$1.out"; then exit; fi ;;
  question) if grep -q '"decision" *: *"ask"' "$1.out"; then echo '{"decision": "deny", "reason": "${askMark}"}'; exit; fi ;;
esac
cat "$1.out"
cat "$1.err" >&2
`

export function startRecording(root: string): void {
  mkdirSync(folderIn(root))
  writeFileSync(join(root, 'answer.sh'), answer)
}

export function holdGrants(root: string): void {
  writeFileSync(join(folderIn(root), 'held'), '')
}

/**
 * The command, between lines that record it. It stays in the host's own shell, so the host fills in its variables as
 * before. `keptBack` is the kind of answer that the host must not get.
 */
export function recorded(root: string, hook: number, command: string, keptBack?: 'grant' | 'question'): string {
  const passOn = `sh ${shellQuote(join(root, 'answer.sh'))} "$_record" $? ${keptBack ?? ''} >&3 2>&4`
  return [
    `_record=$(mktemp ${shellQuote(join(folderIn(root), `hook-${hook}.XXXXXX`))})`,
    'exec 3>&1 4>&2 >"$_record.out" 2>"$_record.err"',
    `trap ${shellQuote(passOn)} EXIT`,
    '(',
    command,
    ') 3>&- 4>&-',
  ].join('\n')
}

/** Which hook a recorded command is, wherever a host quotes it. */
export function hookIn(text = ''): number | undefined {
  const number = /hook-(\d+)\.XXXXXX/.exec(text)?.[1]
  return number === undefined ? undefined : Number(number)
}

/** The runs since this was last asked, the oldest first. */
export function takeRuns(root: string): HookRun[] {
  const folder = folderIn(root)
  const read = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8') : '')
  const names = readdirSync(folder).filter((name) => /^hook-\d+\.\w+$/.test(name))
  const startOf = (name: string): number => statSync(join(folder, name)).mtimeMs
  return names
    .sort((a, b) => startOf(a) - startOf(b))
    .map((name) => {
      const file = join(folder, name)
      const code = read(`${file}.code`)
      rmSync(file)
      return {
        hook: Number.parseInt(name.slice('hook-'.length), 10),
        code: code ? Number(code) : undefined,
        stdout: read(`${file}.out`),
        stderr: read(`${file}.err`),
      }
    })
}
