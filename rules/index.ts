import type {Rule} from '../src/rule.ts'
import blockParity from './block-parity.ts'
import configKeys from './config-keys.ts'
import fileParity from './file-parity.ts'
import gateStub from './gate-stub.ts'
import noGatedTerm from './no-gated-term.ts'
import twinDrift from './twin-drift.ts'
import unreadableFile from './unreadable-file.ts'
import unusedSuppression from './unused-suppression.ts'

export const rules: Rule[] = [
  noGatedTerm,
  gateStub,
  fileParity,
  blockParity,
  twinDrift,
  configKeys,
  unreadableFile,
  unusedSuppression,
]
