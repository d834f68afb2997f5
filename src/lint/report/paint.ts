const codes = {bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36}
export type Paint = (colour: keyof typeof codes, text: string) => string

export function painter(stream: {isTTY?: boolean} = process.stdout, env = process.env): Paint {
  const forced = env.FORCE_COLOR !== undefined && env.FORCE_COLOR !== '0'
  const on = !env.NO_COLOR && (forced || (stream.isTTY && env.TERM !== 'dumb'))
  return (colour, text) => (on ? `\x1b[${codes[colour]}m${text}\x1b[0m` : text)
}
