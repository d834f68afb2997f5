// Runs a trial in a process of its own, confined as far as this machine allows, and ends all that it has started.
import {spawn, spawnSync} from 'node:child_process'
import {readdirSync, readFileSync, realpathSync, writeFileSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {createInterface} from 'node:readline'
import {once} from '../shared/once.ts'
import {UsageError} from '../shared/usage-error.ts'
import {onPath} from './programs.ts'
import {exitOf, openSandbox} from './sandbox.ts'
import {conversationSeconds} from './trial/guide.ts'
import type {Seen, Trial} from './trial/trial.ts'

const confining =
  '--ro-bind / / --dev /dev --proc /proc --unshare-net --unshare-pid --die-with-parent --new-session'.split(' ')

/** Bubblewrap, where it is installed and the kernel lets it work. */
export const bubblewrap = once((): string | undefined => {
  const program = onPath('bwrap')
  return program && spawnSync(program, [...confining, 'true']).status === 0 ? program : undefined
})

/** /tmp is new and empty, since hooks often write there. So is /run, where services have their sockets. Programs in either stay in view. */
function mounts(root: string, programs: string[]): string[] {
  const paths = [
    ...programs,
    ...programs.map((path) => realpathSync(path)),
    ...(process.env.PATH ?? '').split(delimiter),
  ]
  const needed = new Set(paths.flatMap((path) => /^\/tmp\/[^/]+|^\/run\/.+/.exec(path) ?? []))
  return [
    '--tmpfs',
    '/tmp',
    '--tmpfs',
    '/run',
    ...[...needed].flatMap((path) => ['--ro-bind-try', path, path]),
    '--bind',
    root,
    root,
  ]
}

/** The processes that have left their group are known by the temporary HOME that they inherited. */
function strayProcesses(root: string): number[] {
  function isOfTrial(id: string): boolean {
    try {
      return `\0${readFileSync(`/proc/${id}/environ`, 'utf8')}`.includes(`\0HOME=${root}/`)
    } catch {
      return false
    }
  }
  return process.platform === 'linux'
    ? readdirSync('/proc')
        .filter((id) => /^\d+$/.test(id) && isOfTrial(id))
        .map(Number)
    : []
}

function endProcesses(group: number, root: string): void {
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(group), '/t', '/f'])
  for (const id of [-group, ...strayProcesses(root)]) {
    try {
      process.kill(id, 'SIGKILL')
    } catch {
      // It has ended already.
    }
  }
}

/** `worker` is the bundle of src/trial.ts. Aborting `signal` ends every process at once. */
export async function runTrial(
  worker: string,
  trial: Trial,
  tell: (step: string) => void,
  signal: AbortSignal,
): Promise<Seen> {
  const {root, program, skills, scenarios} = trial
  const file = join(root, 'trial.json')
  writeFileSync(file, JSON.stringify(trial))
  const confined = bubblewrap()
  const wrapping = confined ? [confined, ...confining, ...mounts(root, [process.execPath, worker, program])] : []
  const [command, ...args] = [...wrapping, process.execPath, worker, file]
  const child = spawn(command as string, args, {
    cwd: root,
    env: openSandbox(root).env,
    detached: process.platform !== 'win32',
  })
  const end = (): void => endProcesses(child.pid as number, root)
  signal.addEventListener('abort', end)
  createInterface({input: child.stdout}).on('line', tell)
  const {status, stderr} = await exitOf(child, conversationSeconds * (4 + skills.length + scenarios.length))
  signal.removeEventListener('abort', end)
  end()
  if (status !== 0) throw new UsageError(`The run of ${program} broke off: ${stderr.trim()}`)
  return JSON.parse(readFileSync(file, 'utf8'))
}
