import {writeSync} from 'node:fs'
import {detectHost} from '../host.ts'

writeSync(1, `${detectHost()}\n`)
