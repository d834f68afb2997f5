# Copy to config.yaml in your project.

# notes_use_fable: true   # Claude Code only
