import {expect, test} from 'vitest'
import '../rules/index.ts'
import '../src/lint/facts/extract.ts'
import {cues} from '../src/lint/facts/prose/cues.ts'

test.each(cues.map((cue) => [cue.name, cue]))(
  'the cue %s agrees with its examples',
  (_, {matches, misses, foundIn}) => {
    expect(Math.min(matches.length, misses.length)).toBeGreaterThan(0)
    expect(matches.filter((text) => !foundIn(text))).toEqual([])
    expect(misses.filter(foundIn)).toEqual([])
  },
)
