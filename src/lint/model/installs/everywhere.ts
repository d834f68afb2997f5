import type {HostId} from '../../../hosts/hosts.ts'
import {newInstall} from './entry-points.ts'
import type {Discovery} from './skill-discovery.ts'

/** For `compat`: gives each skill to each of these hosts. A host that would not get it is handed its folder alone. */
export function offerEverywhere({installs, holders}: Discovery, hosts: HostId[]): void {
  const alone = hosts.map((host) => newInstall({host, entry: 'alone', folder: ''}))
  installs.push(...alone)
  for (const [path, held] of holders)
    holders.set(path, [...held, ...alone.filter(({host}) => !held.some((install) => install.host === host))])
}
