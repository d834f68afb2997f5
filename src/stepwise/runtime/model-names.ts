// The skills' scripts bundle this file, so it names no model.

/** Whether an id or a display name is of this model. Ids change between releases, so only the family is matched. */
export function isModel(name: string | undefined, alias: string): boolean {
  return (name ?? '')
    .toLowerCase()
    .split(/[^a-z]+/)
    .includes(alias)
}

export function titleOf(alias: string): string {
  return alias.charAt(0).toUpperCase() + alias.slice(1)
}
