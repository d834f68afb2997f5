import {type ChildProcessWithoutNullStreams, spawn} from 'node:child_process'
import {mkdirSync, mkdtempSync, realpathSync, rmSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {commandLineOf} from './programs.ts'

export interface Exit {
  status: number
  stdout: string
  stderr: string
}

type Environment = Record<string, string>

/** A home, a project folder and an environment that hold nothing of the user's. */
export interface Sandbox {
  root: string
  home: string
  cwd: string
  env: Environment
  /** Starts a program that is talked to while it runs. */
  start(command: string, args: string[], env?: Environment): ChildProcessWithoutNullStreams
  run(command: string, args: string[], env?: Environment, seconds?: number): Promise<Exit>
  remove(): void
}

/** Node hands a child on Windows the user's own value for each of these that is not set. */
function windowsProfile(home: string, temporary: string): Environment {
  const {SystemRoot = '', PATHEXT = '.EXE;.CMD', ComSpec = 'cmd.exe'} = process.env
  return {
    ...{SystemRoot, PATHEXT, ComSpec, TEMP: temporary, TMP: temporary, USERNAME: 'user'},
    ...{USERPROFILE: home, HOMEDRIVE: home.slice(0, 2), HOMEPATH: home.slice(2)},
    ...{APPDATA: join(home, 'AppData', 'Roaming'), LOCALAPPDATA: join(home, 'AppData', 'Local')},
  }
}

/** Waits for a program's end, and no longer for what it has left running. */
export function exitOf(child: ChildProcessWithoutNullStreams, seconds: number): Promise<Exit> {
  const output = {stdout: '', stderr: ''}
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  return new Promise((resolve) => {
    const timer = setTimeout(() => end(1, `It did not end within ${seconds} s.`), seconds * 1000)
    function end(status: number, cause?: string): void {
      clearTimeout(timer)
      child.kill('SIGKILL')
      for (const stream of [child.stdout, child.stderr]) stream.destroy()
      resolve({status, stdout: output.stdout, stderr: cause ?? (output.stderr || (status ? String(status) : ''))})
    }
    child.on('error', (error: NodeJS.ErrnoException) => end(1, error.code))
    child.on('exit', (code) => setTimeout(() => end(code ?? 1), 1000).unref())
    child.on('close', (code) => end(code ?? 1))
  })
}

export const newRoot = (): string => realpathSync(mkdtempSync(join(tmpdir(), 'probe-')))

export function openSandbox(root = newRoot(), homeName = 'home'): Sandbox {
  const [home, cwd, temporary] = [join(root, homeName), join(root, 'project'), join(root, 'tmp')]
  for (const folder of [home, cwd, temporary]) mkdirSync(folder, {recursive: true})
  const sandbox: Sandbox = {
    root,
    home,
    cwd,
    env: {
      ...{PATH: process.env.PATH ?? '', LANG: 'C.UTF-8', HOME: home, TMPDIR: temporary},
      ...(process.platform === 'win32' ? windowsProfile(home, temporary) : {SHELL: '/bin/bash'}),
    },
    start(command, args, env) {
      const [program, ...words] = commandLineOf(command, args)
      const child = spawn(program, words, {cwd: sandbox.cwd, env: {...sandbox.env, ...env}})
      // A program that ends early shows it by its exit.
      child.stdin.on('error', () => {})
      return child
    },
    run(command, args, env, seconds = 60) {
      const child = sandbox.start(command, args, env)
      // `codex exec` would wait for more of its prompt.
      child.stdin.end()
      return exitOf(child, seconds)
    },
    remove: () => rmSync(root, {recursive: true, force: true, maxRetries: 3}),
  }
  return sandbox
}
