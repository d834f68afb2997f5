process.on('exit', () =>
  require('node:fs').writeFileSync(`${process.env.HOME}/peak`, String(process.resourceUsage().maxRSS)),
)
