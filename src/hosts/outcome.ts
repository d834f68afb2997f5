import type {GenericSchema} from 'valibot'

/** What a host does about a fault. `effects.ts` has the words for each. */
export type Effect =
  | 'refuses-marketplace'
  | 'refuses-plugin'
  | 'drops-file'
  | 'drops'
  | 'unlisted'
  | 'cuts'
  | 'ignores'
  | 'validator'
  | 'documented'

/** Schemas, the gravest first, each with what the host does about data that fails it. Built when first needed. */
export type Checks = () => [effect: Effect, schema: GenericSchema][]
