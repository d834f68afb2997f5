import {matcher} from '../../config/globs.ts'
import type {Model} from '../model.ts'

/** The attributes that the `.gitattributes` files give a path, the one that git prefers last. */
export function attributesOf(repo: Pick<Model, 'entries' | 'text'>, path: string): string[] {
  const parts = path.split('/')
  return parts.flatMap((_, depth) => {
    const file = [...parts.slice(0, depth), '.gitattributes'].join('/')
    const lines = repo.entries.has(file) ? (repo.text(file) ?? '').split('\n') : []
    return lines.flatMap((line) => {
      const [pattern = '', ...attributes] = line.trim().split(/\s+/)
      if (!pattern || /^[#!]/.test(pattern) || pattern.endsWith('/')) return []
      const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`
      return matcher([glob])(parts.slice(depth).join('/')) ? attributes : []
    })
  })
}
