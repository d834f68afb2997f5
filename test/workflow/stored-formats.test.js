// What version 1 wrote, spelt out. These texts never change: every later release has to read them.
import {expect, test} from 'vitest'
import {spec} from '../support/records.js'
import {gatesOf, workspace} from '../support/stepwise.js'

const events = [
  '"type":"open","version":1,"workspace":"0a","origin":"ambient","goal":"","session":"s1","tree":{"id":"1a","dirty":[]}',
  '"type":"prompt","text":"Fix the value"',
  '"type":"goal","origin":"prompt","goal":"Fix the value","skill":"tdd","grade":"standard","reasons":[],"gated":true',
  '"type":"read","paths":["value.txt"]',
  '"type":"spec","key":"2b","text":"Change the value"',
  '"type":"edit","paths":["value.txt"]',
  '"type":"tree","tree":{"id":"3c","dirty":["4d value.txt"]}',
  '"type":"evidence","kind":"test","command":"sh check.sh","folder":"","result":"fail","how":"ran","detail":"exit 1","output":"bad","tree":"3c","workspace":"0a"',
]

function opened(lines) {
  const project = workspace()
  project.write({
    '.stepwise/config.json': '{"version":1,"on":true,"record":true,"models":["opus"],"tree":"1a"}\n',
    '.stepwise/sessions/s-s1.task.json': '{"version":1,"task":"old"}\n',
    '.stepwise/sessions/s-s1.model.json': '{"version":1,"model":"claude-opus-5-6"}\n',
    '.stepwise/tasks/old/task.yaml': spec,
    '.stepwise/tasks/old/journal.jsonl': lines.map((line) => `{"at":"2026-01-02T03:04:05.000Z",${line}}\n`).join(''),
  })
  return project.json
}

test('a store of version 1 opens whole, also with an event that is not known', () => {
  const ask = opened([...events, '"type":"from-a-later-release"'])
  const status = ask('status')
  expect(status).toMatchObject({
    recording: 'on',
    activeCard: 'Fix the value',
    currentSkill: 'tdd',
    failureStreak: 1,
    problems: [],
  })
  expect(gatesOf(status)).toEqual(['no-failed-check'])
  expect(ask('timeline').events.map(({kind}) => kind)).toEqual(['prompt', 'task', 'read', 'spec', 'edit', 'evidence'])
})

test('a journal of a later version is refused by name', () => {
  expect(opened([events[0].replace('"version":1', '"version":2')])('status').error).toContain('newer stepwise')
})
