// Everything that stepwise stores in a project goes through here, and so through redaction.
import {closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, writeFileSync, writeSync} from 'node:fs'
import {dirname} from 'node:path'
import {redact, redactAndClip} from './redact.ts'

/** Appends a line in one write, which the system keeps whole beside other processes' lines. No lock is needed. */
export function appendRecord(file: string, record: object): void {
  const line = JSON.stringify(record, (_, value) => (typeof value === 'string' ? redactAndClip(value) : value))
  const descriptor = openSync(file, 'a+', 0o600)
  try {
    const {size} = fstatSync(descriptor)
    const last = Buffer.from('\n')
    if (size > 0) readSync(descriptor, last, 0, 1, size - 1)
    // After a line that a crash tore, this one starts afresh.
    writeSync(descriptor, `${last[0] === 10 ? '' : '\n'}${line}\n`)
  } finally {
    closeSync(descriptor)
  }
}

/** In one step, so that a kill leaves the old content or the new. Masks nothing: records go through the others. */
export function replaceFile(file: string, content: Buffer | string, mode?: number): void {
  mkdirSync(dirname(file), {recursive: true})
  writeFileSync(`${file}.${process.pid}.tmp`, content, {mode})
  renameSync(`${file}.${process.pid}.tmp`, file)
}

export function writeText(file: string, text: string): void {
  replaceFile(file, redact(text), 0o600)
}

/** For our own ids and settings, and for what is folded from a journal and so is masked already. */
export function writeData(file: string, data: object): void {
  replaceFile(file, `${JSON.stringify(data)}\n`, 0o600)
}

/** Keeps a file that cannot be read under another name, where `doctor` finds it. */
export function setAside(file: string): void {
  renameSync(file, `${file}.${Date.now()}.damaged`)
}
