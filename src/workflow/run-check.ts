import {spawn, spawnSync} from 'node:child_process'
import {stripVTControlCharacters} from 'node:util'
import {redact} from './store/redact.ts'

export interface CheckResult {
  /** `broken`: the command could not be started, which says nothing about the work. */
  verdict: 'pass' | 'fail' | 'timeout' | 'broken'
  /** In words, as in "exit 1". */
  ending: string
  /** The start and the end of what it printed, with secrets masked. */
  output: string
}

export const defaultSeconds = 600
const [head, tail, held] = [1500, 4500, 64_000]

/** The first and last characters of a stream, however much passes through. */
function boundedText(): {add(chunk: string): void; text(): string} {
  let [first, last, total] = ['', '', 0]
  return {
    add(chunk) {
      total += chunk.length
      const room = Math.max(0, held - first.length)
      first += chunk.slice(0, room)
      last = (last + chunk.slice(room)).slice(-held)
    },
    text() {
      const clean = (text: string): string => redact(stripVTControlCharacters(text))
      const whole = (total > 2 * held ? `${clean(first)}\n${clean(last)}` : clean(first + last)).trim()
      if (whole.length <= head + tail) return whole
      return `${whole.slice(0, head)}\n[… cut from ${total} characters …]\n${whole.slice(-tail)}`
    },
  }
}

/** Runs a shell command in a process group of its own, and ends that group when the command ends or time is up. */
export function runCheck(command: string, cwd: string, seconds: number): Promise<CheckResult> {
  const posix = process.platform !== 'win32'
  const syntax = posix ? spawnSync('sh', ['-n', '-c', '--', command], {encoding: 'utf8'}) : undefined
  if (syntax?.status)
    return Promise.resolve({verdict: 'broken', ending: 'a shell syntax error', output: redact(syntax.stderr.trim())})
  return new Promise((resolve) => {
    const child = spawn(command, {cwd, shell: true, detached: posix, stdio: ['ignore', 'pipe', 'pipe']})
    const output = boundedText()
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', output.add)
    let late = false
    const end = (): void => {
      try {
        if (child.pid) process.kill(posix ? -child.pid : child.pid, 'SIGKILL')
      } catch {
        // The group has ended by itself.
      }
    }
    const timer = setTimeout(
      () => {
        late = true
        end()
      },
      Math.min(seconds * 1000, 2 ** 31 - 1),
    )
    const interrupt = (): void => {
      end()
      process.exit(130)
    }
    const signals = ['SIGINT', 'SIGTERM', 'SIGHUP']
    for (const signal of signals) process.on(signal, interrupt)
    const finish = (verdict: CheckResult['verdict'], ending: string): void => {
      clearTimeout(timer)
      for (const signal of signals) process.off(signal, interrupt)
      resolve({verdict, ending, output: output.text()})
    }
    child.on('error', (error) => finish('broken', error.message))
    child.on('exit', () => {
      clearTimeout(timer)
      end()
      // A daemon that has left the group may hold the pipes open.
      setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 500).unref()
    })
    child.on('close', (code, signal) => {
      if (late) finish('timeout', `no end within ${seconds} s`)
      else if (code === 126 || code === 127)
        finish('broken', `exit ${code}: a command was not ${code === 127 ? 'found' : 'executable'}`)
      else finish(code === 0 ? 'pass' : 'fail', signal ? `signal ${signal}` : `exit ${code}`)
    })
  })
}
