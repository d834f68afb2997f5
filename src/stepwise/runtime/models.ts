import {isModel} from './model-names.ts'

export {titleOf} from './model-names.ts'

/** The alias that Claude Code resolves to its strongest model. Nothing else in the runtime spells it. */
export const topModel = 'fable'

/** What the Agent tool accepts as `model`, cheapest first. It rejects a full id. */
export const aliases = ['haiku', 'sonnet', 'opus', topModel]

/** The alias for an id or a display name. */
export function familyOf(model = ''): string | undefined {
  return aliases.find((alias) => isModel(model, alias))
}
