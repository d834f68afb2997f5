import {fileURLToPath} from 'node:url'

/** This file lies two folders down, both as source and in the bundle under bin/lib. */
export const pluginRoot = fileURLToPath(new URL('../..', import.meta.url))
