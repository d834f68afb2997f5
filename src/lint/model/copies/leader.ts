// Which copy the others follow. The findings and `sync` both ask here, so they cannot disagree.
import type {Copy, CopyGroup} from '../model.ts'

export function hasDrifted({copies}: Pick<CopyGroup, 'copies'>): boolean {
  return copies.some(({variant}) => variant !== copies[0]?.variant)
}

/** The copy that the others can be made to match without the user's word, if there is one. */
export function leadingCopy(group: CopyGroup): Copy | undefined {
  const source = group.copies.find(({path}) => path === group.source)
  if (!hasDrifted(group)) return source ?? group.copies[0]
  // An empty copy has nothing to lose, and nothing to give.
  const copies = group.copies.some(({empty}) => !empty) ? group.copies.filter(({empty}) => !empty) : group.copies
  if (source && !copies.includes(source)) return undefined
  // With no history, only the config can say which is right.
  if (source?.history === 'none') return source
  const established = group.copies.filter(({history}) => history !== 'new')
  const candidates = established.length > 0 ? copies.filter(({history}) => history !== 'new') : copies
  if (!hasDrifted({copies})) return candidates.find((copy) => copy === source) ?? candidates[0]
  const leader = source ?? candidates.find(({edited}) => edited)
  if (!leader || !candidates.some(({variant}) => variant === leader.variant)) return undefined
  return copies.every(({edited, variant}) => !edited || variant === leader.variant) ? leader : undefined
}

/** The source, else the unedited text, else the commonest. Stored baselines depend on this choice. */
export function referenceCopy({copies, source}: Pick<CopyGroup, 'copies' | 'source'>): Copy {
  const counts = new Map<string, number>()
  for (const {variant} of copies) counts.set(variant, (counts.get(variant) ?? 0) + 1)
  const rank = ({path, edited, variant}: Copy): number =>
    (path === source ? 2e6 : edited ? 0 : 1e6) + (counts.get(variant) ?? 0)
  return copies.reduce((best, copy) => (rank(copy) > rank(best) ? copy : best))
}

/** Whether the others can be made to match this copy, and no edit since the last commit is undone. */
export function discardsNoEdit({copies}: CopyGroup, leader: Copy): boolean {
  return copies.every(({edited, empty, variant}) => !edited || empty || variant === leader.variant)
}

/** The leader or, where the user has to decide, the likeliest: one with text, and of those an established one. */
export function proposedCopy(group: CopyGroup): Copy {
  const filled = group.copies.filter(({empty}) => !empty)
  const established = filled.filter(({history}) => history !== 'new')
  const edited = established.filter((copy) => copy.edited)
  const copies = [edited, established, filled].find(({length}) => length > 0) ?? group.copies
  return leadingCopy(group) ?? referenceCopy({copies, source: group.source})
}
