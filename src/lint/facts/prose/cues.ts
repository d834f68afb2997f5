// A cue is one named judgement of wording. Its examples are its documentation and its test.

export interface Cue {
  name: string
  /** What the wording is taken to say. */
  means: string
  /** Texts in which it has to be found, and texts in which it must not be. */
  matches: string[]
  misses: string[]
  foundIn(text: string): boolean
}

/** Every cue that has been defined, for the test that holds each to its examples. */
export const cues: Cue[] = []

/** `patterns` has one pattern for each way of saying it, or for each language. */
export function cue({patterns, ...described}: Omit<Cue, 'foundIn'> & {patterns: RegExp[]}): Cue {
  const made = {...described, foundIn: (text: string): boolean => patterns.some((pattern) => pattern.test(text))}
  cues.push(made)
  return made
}
