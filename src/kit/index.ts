// `kit`, as it was released for rules outside this package. It gains no name, and nothing of ours imports it.

export {isDeepStrictEqual as isSameValue} from 'node:util'
export {driftReports, missingReports} from '../../rules/shared/drift.ts'
export {observed, specification} from '../../rules/shared/evidence.ts'
export {folderReports} from '../../rules/shared/mirrored-folders.ts'
export {filesNamed} from '../../rules/shared/named-files.ts'
export * as sample from '../../rules/shared/samples.ts'
export {twinReports} from '../../rules/shared/twins.ts'
export {describeValue, schemaFaults} from '../hosts/checks.ts'
export {consequence, effectsOn, type HostEffect, isFailure} from '../hosts/effects.ts'
export {frontmatterKeys} from '../hosts/field-types.ts'
export {hostIds, hosts as profiles, hostTitles} from '../hosts/hosts.ts'
export type {
  ComponentKind,
  Effect,
  FrontmatterFormat,
  HookFormat,
  HookReplies,
  PathFault,
  ServerStart,
  SyntaxFault,
} from '../hosts/profile.ts'
export {specifiedKeys, specifiedLengths} from '../hosts/specification.ts'
export {baselineName, formatBaseline, parseBaseline, withMoved} from '../lint/config/baseline-file.ts'
export {isGlob, matcher, tidyPattern} from '../lint/config/globs.ts'
export {splitPlace} from '../lint/config/house-rules.ts'
export {findPattern, nextMatch, valueMatches} from '../lint/config/patterns.ts'
export {hasAnchor} from '../lint/facts/anchors.ts'
export {readFrontmatter} from '../lint/facts/frontmatter.ts'
export {lineAround, loadTimeCommands, positionalArgument} from '../lint/facts/host-syntax.ts'
export {type LoadTimeFault, loadTimeFault} from '../lint/facts/load-time-faults.ts'
export type {Mention} from '../lint/facts/names.ts'
export {newerBashFeatures} from '../lint/facts/newer-bash.ts'
export {hookTextSpans, printedSpans} from '../lint/facts/printed.ts'
export {announcesRefusal} from '../lint/facts/prose/hook-cues.ts'
export {ordersTheModel, tellsHistory} from '../lint/facts/prose/name-cues.ts'
export * as portability from '../lint/facts/prose/portability-cues.ts'
export {standardStub} from '../lint/facts/prose/stubs.ts'
export {aboutHiddenCharacters, aboutTelemetry, asksForNewerBash} from '../lint/facts/prose/topic-cues.ts'
export {pluginRootsIn, splitRoot} from '../lint/facts/root-variables.ts'
export {argumentWords, parseShell} from '../lint/facts/shell.ts'
export {shellGrants} from '../lint/facts/shell-grants.ts'
export {type ShellPiece, shellPieces} from '../lint/facts/shell-pieces.ts'
export {hasFenceInHtml, spilledTemplates} from '../lint/facts/stray-fences.ts'
export {findTerms} from '../lint/facts/terms.ts'
export {holdsValues, readValues, type Value} from '../lint/facts/values.ts'
export {readYaml} from '../lint/facts/yaml.ts'
export {exposedFiles} from '../lint/model/gates/exposure.ts'
export {gitIgnores} from '../lint/model/git/ignores.ts'
export {newPathOf, renameFix} from '../lint/model/git/renames.ts'
export {type HostCommand, hostCommands} from '../lint/model/hooks/host-commands.ts'
export {type Code, type Program, programsOf, projectHooks} from '../lint/model/hooks/programs.ts'
export {declarationsOf, writtenFaults} from '../lint/model/installs/declarations.ts'
export {componentPaths, isRemote} from '../lint/model/installs/manifest-files.ts'
export {dataFiles, shippedFiles, versionsOf} from '../lint/model/installs/manifests.ts'
export {
  lastRelease,
  type StatedVersion,
  versionFinder,
  versionIn,
  versionOwner,
  versionSpan,
} from '../lint/model/installs/versions.ts'
export {isInstruction, isShown} from '../lint/model/pointers/graph.ts'
export {commandEdges, meansOwnFile} from '../lint/model/pointers/meaning.ts'
export {unreachedIn} from '../lint/model/pointers/reach.ts'
export {isFixture} from '../lint/model/roles.ts'
export {jsonFault} from '../lint/source/json.ts'
export {folderOf, isInside, joinPath, nameOf, pathFrom} from '../lint/source/paths.ts'
export {locator, splitLines} from '../lint/source/positions.ts'
export {readText} from '../lint/source/source.ts'
export {commandHint} from '../shared/command-hint.ts'
export {isObject, type Keys, listAt, parseJson, textAt, valueAt} from '../shared/json.ts'
export {nearest} from '../shared/nearest.ts'
export {shellQuote} from '../shared/shell-quote.ts'
export {plural} from '../shared/terminal.ts'
export * from './adapters.ts'
export {hookHandlersOf, hookTables} from './hook-tables.ts'
