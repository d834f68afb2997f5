/** A line on a terminal, for a run that is long enough to need one. It is wiped at the end. */
export function showProgress(done: number, total: number): void {
  if (total < 2000 || !process.stderr.isTTY) return
  process.stderr.write(`\r\x1b[K${done < total ? `Reading file ${done + 1} of ${total}…` : ''}`)
}
