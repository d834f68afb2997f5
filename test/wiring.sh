#!/usr/bin/env bash
# Checks the committed wiring with the real tools. Needs actionlint and pre-commit on PATH.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Through `uses: ./` this also checks action.yml.
(cd "$checkout" && actionlint)

cp -R "$checkout/examples/gated-plugin" "$scratch/project"
cd "$scratch/project"
git init -q
git add -A
node "$checkout/dist/cli/fable-lint.cjs" init --ci >/dev/null
actionlint
git clean -fdq

export PRE_COMMIT_HOME="$scratch/cache"
cat >.pre-commit-config.yaml <<EOF
repos:
  - repo: $checkout
    rev: $(git -C "$checkout" rev-parse HEAD)
    hooks:
      - id: fable-lint
        language_version: system
EOF
git add -A
pre-commit run
echo Fable >>skills/release-notes/SKILL.md
git add -A
if pre-commit run >"$scratch/output"; then
  echo 'pre-commit let a leak through' >&2
  exit 1
fi
grep no-gated-term "$scratch/output"
