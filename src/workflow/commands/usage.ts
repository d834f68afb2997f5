export const usage = `Usage: stepwise COMMAND [--json]

Delegation
  roster                                  who does which work, and where that was set
  brief --role R --goal G --scope S --constraints C --done D --words W|--words-file F
        [--model M] [--after transient|refusal|failed]…
  ladder start [--check CMD] [--tier MODEL] [--timeout SECONDS] [--scope S] [--constraints C] [--words W] TASK
  ladder next --outcome finished|blocked|transient|refusal [--note TEXT] [--id ID]
  ladder resume [--id ID] | report | prices

Exit 0: fine. 1: a gate or a check said no. 2: could not run.`
